// The JSON of the records in org.fewclicks.api.workspace, which document the fields. Coordinates are video pixels.

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
export type Box = { x1: number; y1: number; x2: number; y2: number };
export type FrameInterval = { first: number; last: number };
export type FrameBox = { frame: number; box: Box };
export type MarkStatus = "reviewed" | "empty";

export type Overview = { videoDirectory: string; labelFile: string; modelFile: string | null; videos: string[] };
export type VideoInfo = {
  name: string;
  size: Size;
  frameCount: number;
  startMilliseconds: number[];
  keyframes: number[];
};
export type VideoProgress = { instanceCount: number; entryCount: number; status: MarkStatus | null };

export type Entry = {
  id: string;
  label: string;
  points: { frame: number; point: Point }[];
  boxes: FrameBox[];
  extent: FrameInterval[];
  isNew: boolean;
};
export type MarkedRange = { id: string; frames: FrameInterval | null; label: string | null; status: MarkStatus };
export type EventView = { video: string; label: string; frames: FrameInterval; score: number; boxes: FrameBox[] };
export type VideoContent = {
  labels: { instances: Entry[]; rejections: Entry[]; marks: MarkedRange[] };
  events: EventView[];
};

export type LabelEdit =
  | { type: "add-click"; video: string; label: string; frame: number; point: Point }
  | { type: "add-box"; video: string; label: string; frame: number; box: Box }
  | { type: "set-box"; video: string; id: string; frame: number; box: Box }
  | { type: "set-extent"; video: string; id: string; frames: FrameInterval }
  | { type: "relabel"; video: string; id: string; label: string }
  | { type: "delete"; video: string; id: string }
  | { type: "mark"; video: string; frames: FrameInterval | null; status: MarkStatus }
  | { type: "add-class" | "delete-class"; label: string }
  | { type: "rename-class"; label: string; newLabel: string };
export type EditResult = { video: string | null; id: string | null; frame: number | null };

export type Stage = { name: string; completedCount: number; totalCount: number };
export type Estimate = { value: number; lowerBound: number; upperBound: number };
export type Metric = "precision" | "recall" | "falseAlarmsPerMinute";
export type Rates = { instanceCount: number } & Record<Metric, Estimate | null>;
export type ValidationReport = {
  labelCount: number | null;
  classes: { label: string; threshold: number; rates: Rates | null }[];
  total: Rates | null;
  caveats: string[];
  advice: string[];
};
export type ModelSummary = {
  report: ValidationReport;
  previous: ValidationReport | null;
  changedLabelCount: number | null;
  actorLabelCount: number | null;
  analyzedVideoCount: number;
  eventCount: number;
};
export type WorkspaceStatus = {
  labelRevision: number;
  classes: { label: string; instanceCount: number }[];
  labelCount: number;
  labelError: string | null;
  restorableCount: number;
  notices: string[];
  errorsByVideo: Record<string, string>;
  preparation: { completedCount: number; totalCount: number; stages: Stage[]; error: string | null };
  training: {
    phase: "idle" | "training" | "detecting";
    stages: Stage[];
    isUpdatingActorDetector: boolean;
    actorStages: Stage[];
    error: string | null;
    modelRevision: number;
  };
  model: ModelSummary | null;
};

export type Question = { id: string; video: string; frames: FrameInterval; event: EventView | null };
export type EventCount = { video: string; label: string; count: number };
export type TimedEvent = { event: EventView; startSeconds: number; endSeconds: number };
export type EventPage = { events: TimedEvent[]; matchCount: number; pageLength: number };
