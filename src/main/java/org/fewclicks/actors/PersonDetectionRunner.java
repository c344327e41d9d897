package org.fewclicks.actors;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.PersonDetector;
import org.fewclicks.nn.ScoredBox;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;

/**
 * Runs a person detector on sampled frames of a video, and interpolates between them. Each batch of frames is cached, so
 * an interrupted run resumes within a video.
 *
 * @param intervalSeconds the time between sampled frames, rounded to at least one frame; the last frame is sampled too
 */
public record PersonDetectionRunner(PersonDetector detector, double intervalSeconds, Cache cache) {
    private static final String CACHE_STAGE = "persons";

    /** The number of frames that are in memory at once, and processed in parallel. */
    private static final int BATCH_SIZE = 64;

    private static final Codec<List<List<ScoredBox>>> BATCH_CODEC = new Codec<ScoredBox>(
                    (out, person) -> out.putDouble(person.box().x1())
                            .putDouble(person.box().y1())
                            .putDouble(person.box().x2())
                            .putDouble(person.box().y2())
                            .putDouble(person.score()),
                    in -> new ScoredBox(
                            new Box(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble()), in.getDouble()))
            .toListCodec()
            .toListCodec();

    /** Ordered by frame, then by descending score. Corners are rounded to a tenth of a pixel. */
    public List<PersonBox> detectPersons(Video video) {
        Size inputSize = detector.computeInputSize(video.size());
        double scaleX = (double) video.size().width() / inputSize.width();
        double scaleY = (double) video.size().height() / inputSize.height();
        List<PersonBox> persons = new ArrayList<>();
        BoxInterpolator.interpolateSamples(detectSampledFrames(video, inputSize))
                .forEach((frameIndex, boxes) -> {
                    for (ScoredBox person : boxes) {
                        Box box = roundBox(person.box().scaled(scaleX, scaleY));
                        persons.add(
                                new PersonBox(video.name(), frameIndex, box, Math.rint(person.score() * 1000) / 1000));
                    }
                });
        return persons.stream().distinct().toList();
    }

    /** Returns the boxes of each sampled frame, in the detector's input pixels. */
    private NavigableMap<Integer, List<ScoredBox>> detectSampledFrames(Video video, Size inputSize) {
        NavigableMap<Integer, List<ScoredBox>> boxesByFrame = new TreeMap<>();
        Deque<List<Integer>> pendingBatches = new ArrayDeque<>();
        NavigableSet<Integer> pendingIndices = new TreeSet<>();
        for (List<Integer> batch : sampleBatches(video)) {
            cache.find(CACHE_STAGE, computeBatchKey(video, batch), BATCH_CODEC)
                    .ifPresentOrElse(boxes -> putBatch(boxesByFrame, batch, boxes), () -> {
                        pendingBatches.add(batch);
                        pendingIndices.addAll(batch);
                    });
        }
        if (pendingIndices.isEmpty()) {
            return boxesByFrame;
        }
        List<Frame> frames = new ArrayList<>();
        try (Progress progress = new Progress("Sampled frames", pendingIndices.size())) {
            video.read(inputSize, pendingIndices::contains, pendingIndices.last() + 1, (frame, _) -> {
                frames.add(frame);
                if (frames.size() == pendingBatches.getFirst().size()) {
                    List<Integer> batch = pendingBatches.removeFirst();
                    List<List<ScoredBox>> boxes = detectBatch(frames, progress);
                    cache.put(CACHE_STAGE, computeBatchKey(video, batch), BATCH_CODEC, boxes);
                    putBatch(boxesByFrame, batch, boxes);
                    frames.clear();
                }
            });
        }
        return boxesByFrame;
    }

    private List<List<ScoredBox>> detectBatch(List<Frame> frames, Progress progress) {
        return Parallel.map(frames, frame -> {
            List<ScoredBox> boxes = detector.detectPersons(frame);
            progress.step();
            return boxes;
        });
    }

    /** Returns the indices of the sampled frames, in batches. */
    private List<List<Integer>> sampleBatches(Video video) {
        long stride = Math.max(1, Math.round(intervalSeconds * video.readFrameRate()));
        return IntStream.range(0, video.frameCount())
                .filter(frameIndex -> frameIndex % stride == 0 || frameIndex == video.frameCount() - 1)
                .boxed()
                .gather(Gatherers.<Integer>windowFixed(BATCH_SIZE))
                .toList();
    }

    private CacheKey computeBatchKey(Video video, List<Integer> frameIndices) {
        return CacheKey.of(PersonDetectionRunner.class, detector.getCacheKey(), video.key(), frameIndices);
    }

    private static void putBatch(
            Map<Integer, List<ScoredBox>> boxesByFrame, List<Integer> frameIndices, List<List<ScoredBox>> boxes) {
        for (int i = 0; i < frameIndices.size(); i++) {
            boxesByFrame.put(frameIndices.get(i), boxes.get(i));
        }
    }

    private static Box roundBox(Box box) {
        return new Box(
                roundToTenths(box.x1()), roundToTenths(box.y1()), roundToTenths(box.x2()), roundToTenths(box.y2()));
    }

    private static double roundToTenths(double pixels) {
        return Math.rint(pixels * 10) / 10;
    }
}
