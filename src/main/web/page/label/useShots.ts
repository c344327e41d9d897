import { useEffect, useState } from "preact/hooks";
import { api } from "../api";
import type { FrameInterval } from "../types";

const POLL_INTERVAL_MILLISECONDS = 400;

/** The shots of `video`; undefined until the server has detected them. */
export function useShots(video: string): FrameInterval[] | undefined {
  const [shots, setShots] = useState<FrameInterval[]>();
  useEffect(() => {
    let isMounted = true;
    const poll = async () => {
      // A lost connection is reported by the status poll.
      const detected = isMounted && (await api.getShots(video).catch(() => null));
      if (detected) {
        setShots(detected);
      } else if (isMounted) {
        setTimeout(poll, POLL_INTERVAL_MILLISECONDS);
      }
    };
    void poll();
    return () => {
      isMounted = false;
    };
  }, [video]);
  return shots;
}
