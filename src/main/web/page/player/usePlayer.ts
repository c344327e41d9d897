import { useEffect, useMemo } from "preact/hooks";
import { api } from "../api";
import type { FrameInterval } from "../types";
import { type RequestState, useRequest } from "../useRequest";
import { FramePlayer } from "./FramePlayer";

/** A player for `video`, which plays `loop` at once if that is given. The caller's `key` must cover both. */
export function usePlayer(video: string, loop?: FrameInterval): RequestState<FramePlayer> {
  const { value: info, error } = useRequest(() => api.getVideo(video), []);
  const player = useMemo(() => info && new FramePlayer(info, loop), [info]);
  useEffect(() => {
    if (loop) {
      player?.togglePlayback();
    }
    return () => player?.close();
  }, [player]);
  return { value: player, error };
}
