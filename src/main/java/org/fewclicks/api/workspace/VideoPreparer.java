package org.fewclicks.api.workspace;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Stream;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.base.Progress;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.nn.pretrained.ObjectDetector;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.video.ShotDetector;

/** Computes what does not depend on labels, one video after another in the background. Thread-safe. */
public final class VideoPreparer implements AutoCloseable {
    /** A request for shots that has not been repeated for this long is of a video that the user has left. */
    private static final Duration SHOT_REQUEST_TIMEOUT = Duration.ofSeconds(5);

    /**
     * The number of prepared videos, and the open stages.
     *
     * @param error why preparation has stopped, such as a failed download
     */
    public record PreparationStatus(
            int completedCount, int totalCount, List<StageTracker.Stage> stages, Optional<String> error) {}

    private final VideoLibrary library;
    private final IncrementalTrainer trainer;
    private final Cache cache;
    private final ExecutorService executor =
            BackgroundThreads.createExecutor("fewclicks-prepare", BackgroundThreads.LOW_PRIORITY);
    private final ExecutorService shotExecutor =
            BackgroundThreads.createExecutor("fewclicks-shots", BackgroundThreads.MEDIUM_PRIORITY);
    private final Map<String, List<FrameInterval>> shotsByVideo = new ConcurrentHashMap<>();
    private final Map<String, Instant> shotRequestTimes = new ConcurrentHashMap<>();
    private final SequencedSet<String> pendingVideos;
    private volatile Optional<ObjectDetector> objectDetector = Optional.empty();
    private final StageTracker loadTracker = new StageTracker();
    private final StageTracker shotTracker = new StageTracker();
    private StageTracker tracker = new StageTracker();
    private Optional<String> error = Optional.empty();
    private boolean isStarted;
    private int pauseCount;

    /** @param firstVideos are prepared before the others */
    VideoPreparer(VideoLibrary library, IncrementalTrainer trainer, Cache cache, Collection<String> firstVideos) {
        this.library = library;
        this.trainer = trainer;
        this.cache = cache;
        pendingVideos = new LinkedHashSet<>(library.getNames());
        firstVideos.forEach(this::prioritize);
    }

    /** Has no effect after the first call. The pretrained models are loaded even while paused, since previews need them. */
    synchronized void start() {
        if (!isStarted) {
            isStarted = true;
            executor.execute(() -> runReportingErrors(loadTracker, () -> loadNetworks(loadTracker)));
            restart();
        }
    }

    /** Frees the cores until {@link #resume} has been called as often. */
    synchronized void pause() {
        pauseCount++;
        tracker.cancel();
    }

    synchronized void resume() {
        pauseCount--;
        restart();
    }

    synchronized void prioritize(String video) {
        if (pendingVideos.contains(video)) {
            pendingVideos.addFirst(video);
        }
    }

    synchronized PreparationStatus getStatus() {
        int totalCount = library.getNames().size();
        return new PreparationStatus(
                totalCount - pendingVideos.size(),
                totalCount,
                Stream.concat(loadTracker.listStages().stream(), tracker.listStages().stream())
                        .toList(),
                error);
    }

    /** Empty until the pretrained models are loaded, and without them. */
    Optional<ObjectDetector> findObjectDetector() {
        return objectDetector;
    }

    /** Returns the shots if they are known, and otherwise starts to detect them. The caller repeats the request. */
    Optional<List<FrameInterval>> requestShots(String video) {
        if (!shotsByVideo.containsKey(video) && shotRequestTimes.put(video, Instant.now()) == null) {
            shotExecutor.execute(() -> detectShots(video));
        }
        return Optional.ofNullable(shotsByVideo.get(video));
    }

    @Override
    public void close() {
        pause();
        loadTracker.cancel();
        shotTracker.cancel();
        executor.close();
        shotExecutor.close();
    }

    private void detectShots(String video) {
        try {
            if (shotRequestTimes
                    .getOrDefault(video, Instant.MIN)
                    .plus(SHOT_REQUEST_TIMEOUT)
                    .isAfter(Instant.now())) {
                shotsByVideo.put(
                        video,
                        Progress.callWithListener(
                                shotTracker,
                                () -> library.tryOpenDecoded(video)
                                        .map(decoded -> ShotDetector.detectShots(decoded, cache)
                                                .intervals())
                                        .orElse(List.of())));
            }
        } catch (CancellationException _) {
            // The workspace is closing, so no request waits for the shots.
        } finally {
            shotRequestTimes.remove(video);
        }
    }

    private void restart() {
        if (isStarted && pauseCount == 0) {
            StageTracker current = new StageTracker();
            tracker = current;
            executor.execute(() -> runReportingErrors(current, () -> prepareAll(current)));
        }
    }

    /** Loading is repeated in case it has failed. */
    private void prepareAll(StageTracker current) {
        loadNetworks(current);
        for (Optional<String> next = findNextVideo();
                next.isPresent() && !current.isCancelled();
                next = findNextVideo()) {
            library.tryOpenDecoded(next.get()).ifPresent(video -> trainer.precomputeVideo(video, current));
            synchronized (this) {
                pendingVideos.remove(next.get());
            }
        }
    }

    private void loadNetworks(StageTracker current) {
        objectDetector =
                Progress.callWithListener(current, trainer::loadNetworks).flatMap(PretrainedNetworks::objectDetector);
    }

    private void runReportingErrors(StageTracker current, Runnable task) {
        try {
            setError(Optional.empty());
            task.run();
        } catch (RuntimeException | OutOfMemoryError failure) {
            setError(Optional.of(ErrorMessages.describe(failure)).filter(_ -> !current.isCancelled()));
        }
    }

    private synchronized void setError(Optional<String> message) {
        error = message;
    }

    private synchronized Optional<String> findNextVideo() {
        return pendingVideos.stream().findFirst();
    }
}
