import { api } from "../api";
import { formatCount } from "../format";
import { isTraining, screen, startTraining, submitCommand } from "../store";
import type { ModelSummary, Overview, WorkspaceStatus } from "../types";
import { ActionButton, ProgressRow } from "../widgets";
import { NoModel } from "./NoModel";
import { ReportView } from "./ReportView";

export function TrainScreen({ overview, status }: { overview: Overview; status: WorkspaceStatus }) {
  const { model } = status;
  return (
    <main class="train-screen">
      <section class="card report">
        {model ? (
          <ReportView report={model.report} previous={model.previous} />
        ) : (
          <NoModel
            status={status}
            purpose="This screen shows how well the model does on footage that it was not trained on."
          />
        )}
      </section>
      <div class="stack">
        {model && <SeenLabels model={model} modelFile={overview.modelFile} />}
        <BackgroundWork status={status} />
      </div>
    </main>
  );
}

function SeenLabels({ model, modelFile }: { model: ModelSummary; modelFile: string | null }) {
  const { labelCount } = model.report;
  return (
    <section class="card">
      <h2>What the model has seen</h2>
      {labelCount === null ? (
        <p>It was read from a file, so its labels are unknown.</p>
      ) : (
        <p>
          It was trained on {formatCount(labelCount, "label")}.{" "}
          {model.changedLabelCount ? (
            <strong>It has not seen {formatCount(model.changedLabelCount, "later change")}.</strong>
          ) : (
            "That is all of them."
          )}
        </p>
      )}
      {labelCount !== null && model.actorLabelCount !== labelCount && (
        <p class="muted">
          Its actor detector is from{" "}
          {model.actorLabelCount === null
            ? "the file"
            : `an earlier training, on ${formatCount(model.actorLabelCount, "label")}`}
          . It is updated in the background once a fifth of the actions are new to it.
        </p>
      )}
      <p class="muted">
        {modelFile === null ? "To keep it, download it from Results." : `Each new model is saved to ${modelFile}.`}
      </p>
      <div class="row">
        <ActionButton shortcut="R" onClick={() => (screen.value = "review")}>
          Improve it
        </ActionButton>
        <ActionButton kind="quiet" shortcut="Shift+T" disabled={isTraining.value} onClick={() => startTraining(true)}>
          Train from scratch
        </ActionButton>
      </div>
    </section>
  );
}

function BackgroundWork({ status: { training, preparation, model } }: { status: WorkspaceStatus }) {
  const isBusy = training.phase !== "idle" || training.isUpdatingActorDetector;
  return (
    <section class="card">
      <h2>Background work</h2>
      {training.error && (
        <p class="notice error" role="alert">
          Training failed: {training.error}
        </p>
      )}
      {training.phase !== "idle" && (
        <h3>
          <i class="spinner" />
          {training.phase === "training" ? "Training" : "Finding events"}
        </h3>
      )}
      {training.phase === "detecting" && (
        <ProgressRow
          name="Videos searched"
          completedCount={model?.analyzedVideoCount ?? 0}
          totalCount={preparation.totalCount}
        />
      )}
      {training.stages.map((stage) => (
        <ProgressRow key={stage.name} {...stage} />
      ))}
      {training.isUpdatingActorDetector && (
        <h3>
          <i class="spinner" />
          Updating the actor detector
        </h3>
      )}
      {training.actorStages.map((stage) => (
        <ProgressRow key={stage.name} {...stage} />
      ))}
      {isBusy && (
        <div class="row">
          <ActionButton shortcut="Shift+C" onClick={() => submitCommand(api.cancelTraining)}>
            Cancel
          </ActionButton>
        </div>
      )}
      {preparation.error && (
        <p class="notice error" role="alert">
          Preparation stopped: {preparation.error}
        </p>
      )}
      {preparation.stages.map((stage) => (
        <ProgressRow key={stage.name} {...stage} />
      ))}
      {!isBusy && (
        <>
          <ProgressRow
            name="Videos prepared"
            completedCount={preparation.completedCount}
            totalCount={preparation.totalCount}
          />
          <p class="muted">
            Motion and appearance are computed while you label, so that training does not wait for them.
          </p>
        </>
      )}
    </section>
  );
}
