// The client of org.fewclicks.web.WorkspaceRoutes. Paths are relative, so they include the token of the page's address.

import type * as T from "./types";

type Parameters = Record<string, string | number | undefined>;

/** Names this tab's undo history. */
const CLIENT_ID = crypto.randomUUID();

async function sendRequest(path: string, parameters: Parameters, init?: RequestInit): Promise<Response> {
  const query = new URLSearchParams(
    Object.entries(parameters).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
  const response = await fetch(`api/${path}?${query}`, init).catch((cause: unknown) => {
    throw new Error("the server does not answer; check that 'fewclicks label' and any port forward are running", {
      cause,
    });
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

async function getJson<Result>(path: string, parameters: Parameters = {}): Promise<Result> {
  return (await sendRequest(path, parameters)).json();
}

function postJson(path: string, body: object = {}): Promise<Response> {
  return sendRequest(path, { client: CLIENT_ID }, { method: "POST", body: JSON.stringify(body) });
}

async function postEdit(path: string, body?: object): Promise<T.EditResult> {
  return (await postJson(path, body)).json();
}

export const api = {
  getOverview: () => getJson<T.Overview>("overview"),
  getStatus: () => getJson<T.WorkspaceStatus>("status"),
  getProgress: () => getJson<Record<string, T.VideoProgress>>("progress"),
  getVideo: (video: string) => getJson<T.VideoInfo>("video", { video }),
  getContent: (video: string) => getJson<T.VideoContent>("content", { video }),
  getShots: (video: string) => getJson<T.FrameInterval[] | null>("shots", { video }),
  getBoxes: (video: string, id: string, frame: number, radius: number) =>
    getJson<T.FrameBox[]>("boxes", { video, id, frame, radius }),
  getQuestions: () => getJson<T.Question[]>("questions"),
  getEventCounts: () => getJson<T.EventCount[]>("event-counts"),
  getEvents: (video: string | undefined, label: string | undefined, page: number) =>
    getJson<T.EventPage>("events", { video, label, page }),
  getFrame: async (video: string, frame: number, maxSide: number) =>
    (await sendRequest("frame", { video, frame, "max-side": maxSide })).blob(),
  getFile: async (name: "events.csv" | "actions.model") => (await sendRequest(name, {})).blob(),

  applyEdit: (edit: T.LabelEdit) => postEdit("edit", edit),
  acceptQuestion: (id: string, label: string, frame: number) => postEdit("accept", { id, label, frame }),
  rejectQuestion: (id: string) => postEdit("reject", { id }),
  undo: () => postEdit("undo"),
  redo: () => postEdit("redo"),
  restoreLabels: () => postEdit("restore"),
  discardRestorableLabels: () => postJson("discard-restorable"),
  dismissNotice: (notice: string) => postJson("dismiss", { notice }),
  startTraining: (isFull: boolean) => postJson("train", { isFull }),
  cancelTraining: () => postJson("cancel"),
};
