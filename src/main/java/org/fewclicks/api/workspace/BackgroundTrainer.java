package org.fewclicks.api.workspace;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.api.TrainedModel;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.video.Video;

/**
 * Trains and detects in the background. Once there is a model, a training keeps its actor detector, which takes seconds;
 * a full training follows on a thread of lower priority when the labels have outgrown that detector. Thread-safe.
 */
public final class BackgroundTrainer implements AutoCloseable {
    /** A full training follows once this fraction of the instances is new to the actor detector. */
    private static final double MIN_NEW_INSTANCE_FRACTION = 0.2;

    /** Detection publishes its result after each batch. A batch doubles while it takes less time than this. */
    private static final Duration TARGET_BATCH_DURATION = Duration.ofSeconds(2);

    public enum Phase {
        IDLE,
        TRAINING,
        DETECTING
    }

    /**
     * What the trainer is doing.
     *
     * @param isUpdatingActorDetector whether a full training runs in addition to {@code phase}
     * @param modelRevision increases whenever the model or its result changes
     */
    public record TrainingStatus(
            Phase phase,
            List<StageTracker.Stage> stages,
            boolean isUpdatingActorDetector,
            List<StageTracker.Stage> actorStages,
            Optional<String> error,
            long modelRevision) {}

    private final IncrementalTrainer trainer;
    private final VideoLibrary library;
    private final VideoPreparer preparer;
    private final Optional<ModelOutput> modelOutput;
    private final ExecutorService executor =
            BackgroundThreads.createExecutor("fewclicks-train", BackgroundThreads.MEDIUM_PRIORITY);
    private final ExecutorService actorExecutor =
            BackgroundThreads.createExecutor("fewclicks-train-actors", BackgroundThreads.LOW_PRIORITY);

    private StageTracker tracker = new StageTracker();
    private Optional<StageTracker> actorTracker = Optional.empty();
    private Phase phase = Phase.IDLE;
    private Optional<String> error = Optional.empty();
    private Optional<ModelState> state = Optional.empty();
    private long modelRevision;

    /** Those of the latest request to train. */
    private AnnotationSet requestedLabels = AnnotationSet.EMPTY;

    /** The latest result of a full training, or of reading a file. Quick trainings start from it. */
    private Optional<BaseModel> base = Optional.empty();

    private record BaseModel(TrainedModel model, Optional<AnnotationSet> labels) {}

    /** @param modelOutput receives each new model */
    BackgroundTrainer(
            IncrementalTrainer trainer,
            VideoLibrary library,
            VideoPreparer preparer,
            Optional<ModelOutput> modelOutput) {
        this.trainer = trainer;
        this.library = library;
        this.preparer = preparer;
        this.modelOutput = modelOutput;
    }

    /** Shows a model that was trained earlier. */
    synchronized void loadModel(TrainedModel model) {
        base = Optional.of(new BaseModel(model, Optional.empty()));
        state = Optional.of(ModelState.of(model, Optional.empty(), Optional.empty(), Optional.empty()));
        ModelState loaded = state.get();
        startJob(Phase.DETECTING, job -> detectAll(loaded, job));
    }

    /** Replaces a running training, except that of the actor detector unless {@code isFull}. */
    synchronized void train(AnnotationSet labels, boolean isFull) {
        if (labels.tracks().isEmpty()) {
            throw new BadInputException(
                    "there is nothing to train on yet; choose a class and click on an action first");
        }
        requestedLabels = labels;
        if (isFull) {
            cancel();
        }
        startJob(Phase.TRAINING, job -> trainAndDetect(labels, isFull, job));
    }

    synchronized void cancel() {
        tracker.cancel();
        actorTracker.ifPresent(StageTracker::cancel);
        actorTracker = Optional.empty();
        phase = Phase.IDLE;
    }

    synchronized Optional<ModelState> findState() {
        return state;
    }

    synchronized TrainingStatus getStatus() {
        return new TrainingStatus(
                phase,
                phase == Phase.IDLE ? List.of() : tracker.listStages(),
                actorTracker.isPresent(),
                actorTracker.map(StageTracker::listStages).orElse(List.of()),
                error,
                modelRevision);
    }

    @Override
    public void close() {
        cancel();
        executor.close();
        actorExecutor.close();
    }

    private synchronized void startJob(Phase firstPhase, Consumer<StageTracker> task) {
        tracker.cancel();
        StageTracker job = new StageTracker();
        tracker = job;
        phase = firstPhase;
        error = Optional.empty();
        execute(executor, job, task, () -> phase = Phase.IDLE);
    }

    /** Runs {@code onEnd} with this object's monitor, unless {@code job} has been cancelled. */
    private void execute(ExecutorService jobExecutor, StageTracker job, Consumer<StageTracker> task, Runnable onEnd) {
        preparer.pause();
        jobExecutor.execute(() -> {
            try {
                Progress.callWithListener(job, () -> {
                    Progress.checkCancelled();
                    task.accept(job);
                    return job;
                });
            } catch (RuntimeException | OutOfMemoryError failure) {
                updateUnlessCancelled(job, () -> error = Optional.of(ErrorMessages.describe(failure)));
            } finally {
                updateUnlessCancelled(job, onEnd);
                preparer.resume();
            }
        });
    }

    private void trainAndDetect(AnnotationSet labels, boolean isFull, StageTracker job) {
        List<AnnotatedVideo> videos = library.openAnnotated(labels);
        BaseModel start = findBase().filter(_ -> !isFull).orElseGet(() -> trainFully(labels, videos, job));
        TrainedModel model = start.model;
        if (!start.labels.equals(Optional.of(labels))) {
            try {
                model = trainer.retrain(start.model, videos, job);
            } catch (BadInputException exception) {
                // No label lies on an actor that the earlier actor detector finds.
                start = trainFully(labels, videos, job);
                model = start.model;
            }
        }
        ModelState trained = ModelState.of(model, Optional.of(labels), start.labels, findState());
        Progress.checkCancelled();
        publish(trained, job);
        modelOutput.ifPresent(output -> output.writeModel(trained.model()));
        detectAll(trained, job);
        if (isOutgrown(start.labels, labels)) {
            updateUnlessCancelled(job, () -> updateActorDetector(labels, videos));
        }
    }

    private BaseModel trainFully(AnnotationSet labels, List<AnnotatedVideo> videos, StageTracker job) {
        BaseModel trained = new BaseModel(trainer.train(videos, job), Optional.of(labels));
        updateUnlessCancelled(job, () -> base = Optional.of(trained));
        return trained;
    }

    /** The new detector analyzes the labeled videos before it is used, so that the next quick training is quick. */
    private void updateActorDetector(AnnotationSet labels, List<AnnotatedVideo> videos) {
        if (actorTracker.isPresent()) {
            return;
        }
        actorTracker = Optional.of(new StageTracker());
        execute(
                actorExecutor,
                actorTracker.get(),
                job -> {
                    TrainedModel model = trainer.train(videos, job);
                    trainer.findEvents(
                            model, videos.stream().map(AnnotatedVideo::video).toList(), job);
                    updateUnlessCancelled(job, () -> {
                        base = Optional.of(new BaseModel(model, Optional.of(labels)));
                        train(requestedLabels, false);
                    });
                },
                () -> actorTracker = Optional.empty());
    }

    private static boolean isOutgrown(Optional<AnnotationSet> actorLabels, AnnotationSet labels) {
        return actorLabels
                .map(seen -> LabelDiff.of(seen, labels).added().tracks().size()
                        >= MIN_NEW_INSTANCE_FRACTION * labels.tracks().size())
                .orElse(true);
    }

    /** Labeled videos come first, since their features are computed already. */
    private void detectAll(ModelState initial, StageTracker job) {
        Set<String> labeledNames =
                initial.labels().map(AnnotationSet::getVideoNames).orElse(Set.of());
        List<String> names = library.getNames().stream()
                .sorted(Comparator.comparing(name -> !labeledNames.contains(name)))
                .toList();
        ModelState current = initial;
        int batchSize = Parallel.getThreadCount();
        for (int first = 0; first < names.size(); ) {
            Instant startTime = Instant.now();
            List<String> batch = names.subList(first, Math.min(names.size(), first + batchSize));
            List<Video> videos = library.openDecoded(batch);
            current = current.addResult(videos, trainer.findEvents(current.model(), videos, job));
            publish(current, job);
            first += batch.size();
            boolean isFast = startTime.plus(TARGET_BATCH_DURATION).isAfter(Instant.now());
            batchSize = isFast ? 2 * batchSize : Parallel.getThreadCount();
        }
    }

    private void publish(ModelState newState, StageTracker job) {
        updateUnlessCancelled(job, () -> {
            state = Optional.of(newState);
            phase = Phase.DETECTING;
            modelRevision++;
        });
    }

    private synchronized Optional<BaseModel> findBase() {
        return base;
    }

    private synchronized void updateUnlessCancelled(StageTracker job, Runnable update) {
        if (!job.isCancelled()) {
            update.run();
        }
    }
}
