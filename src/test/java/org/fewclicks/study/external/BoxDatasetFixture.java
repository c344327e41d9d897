package org.fewclicks.study.external;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/** A data set whose videos are never decoded. Each has one actor, whose mask fills its box, on frames 2 to 9 of 12. */
public final class BoxDatasetFixture {
    public static final Size SIZE = new Size(96, 96);
    public static final int FRAME_COUNT = 12;
    public static final Box BOX = new Box(20, 10, 60, 80);

    private BoxDatasetFixture() {}

    /** Videos with an even number show "jump", and the others "wave". */
    public static Dataset create(String id, int testVideoCount) {
        return new Dataset(
                id,
                "Boxes",
                true,
                CacheKey.of(id, testVideoCount),
                List.of("jump", "wave"),
                createSamples("train", 6),
                createSamples("test", testVideoCount),
                Optional.of(BoxDatasetFixture::createMasks),
                Optional.empty(),
                Optional.empty());
    }

    public static Mask fillBox(Box box) {
        BitSet pixels = new BitSet();
        for (int y = (int) box.y1(); y < box.y2(); y++) {
            pixels.set(y * SIZE.width() + (int) box.x1(), y * SIZE.width() + (int) box.x2());
        }
        return new Mask(SIZE, pixels);
    }

    private static List<Dataset.Sample> createSamples(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> new Video(
                        prefix + index,
                        Path.of(prefix + index + ".mp4"),
                        SIZE,
                        FRAME_COUNT,
                        CacheKey.of(prefix, index)))
                .map(video -> new Dataset.Sample(
                        video,
                        List.of(new Instance(video.name(), getLabel(video), "0", Tube.still(2, 9, BOX))),
                        List.of()))
                .toList();
    }

    private static List<MaskInstance> createMasks(Video video) {
        NavigableMap<Integer, Mask> masks = new TreeMap<>();
        IntStream.rangeClosed(2, 9).forEach(frame -> masks.put(frame, fillBox(BOX)));
        return List.of(new MaskInstance(video.name(), getLabel(video), "0", masks));
    }

    private static String getLabel(Video video) {
        return video.name().matches(".*[02468]") ? "jump" : "wave";
    }
}
