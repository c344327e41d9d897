import { useEffect } from "preact/hooks";
import { api } from "../api";
import { StagePlaceholder } from "../player/Stage";
import { usePlayer } from "../player/usePlayer";
import { labelRevision, modelRevision, playerLocation } from "../store";
import type { Overview, VideoContent, WorkspaceStatus } from "../types";
import { useRequest } from "../useRequest";
import { ClassList } from "./ClassList";
import { EntryList } from "./EntryList";
import { VideoEditor } from "./VideoEditor";
import { VideoList } from "./VideoList";

const NO_CONTENT: VideoContent = { labels: { instances: [], rejections: [], marks: [] }, events: [] };

export function LabelScreen({ overview, status }: { overview: Overview; status: WorkspaceStatus }) {
  const video = playerLocation.value?.video;
  useEffect(() => {
    playerLocation.value ??= { video: overview.videos[0] ?? "" };
  }, []);
  return (
    <main class="label-screen">
      <VideoList videos={overview.videos} errorsByVideo={status.errorsByVideo} />
      <ClassList counts={status.classes} />
      {video !== undefined && <OpenVideo key={video} video={video} />}
    </main>
  );
}

function OpenVideo({ video }: { video: string }) {
  const { value: player, error } = usePlayer(video);
  const content =
    useRequest(() => api.getContent(video), [labelRevision.value, modelRevision.value]).value ?? NO_CONTENT;
  return (
    <>
      <section class="editor">
        {player ? <VideoEditor player={player} content={content} /> : <StagePlaceholder error={error} />}
      </section>
      <section class="panel entries">{player && <EntryList player={player} labels={content.labels} />}</section>
    </>
  );
}
