package org.fewclicks.dataset;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** J-HMDB's truth: one actor's mask on each frame, and its tight box. */
final class PuppetMasks {
    private static final String TRACK = "0";

    /** Run-length encodes a mask, to about a tenth of the size of its bit set. */
    private static final Codec<Mask> RUN_LENGTH_CODEC = new Codec<>(
            (out, mask) -> out.put(Codecs.SIZE, mask.size()).putInts(encodeRuns(mask.pixels())),
            in -> new Mask(in.get(Codecs.SIZE), decodeRuns(in.getInts())));

    private PuppetMasks() {}

    static VideoAnnotations readAnnotations(Path file, Video video, String label, Cache cache) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file, "no such file, but the split lists its video");
        }
        CacheKey content = CacheKey.ofFile(file);
        CacheKey key = CacheKey.of(PuppetMasks.class, content, video.size(), video.frameCount());
        LazyResource<List<MaskInstance>> masks = new LazyResource<>(
                content,
                () -> List.of(
                        new MaskInstance(video.name(), label, TRACK, readMaskInstances(file, video, key, cache))));
        Tube tube = cache.get(
                "jhmdb-boxes", key, Codecs.TUBE, () -> toTube(file, readMaskInstances(file, video, key, cache)));
        return new VideoAnnotations(
                file, List.of(new Instance(video.name(), label, TRACK, tube)), List.of(), Optional.of(masks));
    }

    private static NavigableMap<Integer, Mask> readMaskInstances(Path file, Video video, CacheKey key, Cache cache) {
        NavigableMap<Integer, Mask> masks = new TreeMap<>();
        cache.get("jhmdb-masks", key, RUN_LENGTH_CODEC.toListCodec(), () -> read(file, video))
                .forEach(mask -> masks.put(masks.size(), mask));
        return masks;
    }

    private static Tube toTube(Path file, NavigableMap<Integer, Mask> masks) {
        Tube.Builder tube = new Tube.Builder();
        masks.forEach((frame, mask) -> mask.computeBoundingBox().ifPresent(box -> tube.add(frame, box)));
        if (tube.isEmpty()) {
            throw new BadInputException(file, "every mask is empty");
        }
        return tube.build();
    }

    /** The masks start at the first frame. The video may have more frames than masks. */
    private static List<Mask> read(Path file, Video video) {
        Matrix matrix = findPartMask(file);
        int[] shape = matrix.getDimensions();
        Size size = new Size(shape[1], shape[0]);
        int frames = shape.length > 2 ? shape[2] : 1;
        if (!size.equals(video.size()) || frames > video.frameCount()) {
            throw new BadInputException(
                    file,
                    "has " + frames + " masks of " + size + ", but " + video.path() + " has " + video.frameCount()
                            + " frames of " + video.size());
        }
        List<Mask> masks = new ArrayList<>();
        int next = 0;
        for (int frame = 0; frame < frames; frame++) {
            BitSet pixels = new BitSet(size.area());
            for (int x = 0; x < size.width(); x++) {
                for (int y = 0; y < size.height(); y++) {
                    if (matrix.getLong(next++) != 0) {
                        pixels.set(y * size.width() + x);
                    }
                }
            }
            masks.add(new Mask(size, pixels));
        }
        return masks;
    }

    private static Matrix findPartMask(Path file) {
        try (Source source = Sources.wrap(Files.readAllBytes(file))) {
            MatFile content = Mat5.newReader(source).readMat();
            return content.getMatrix("part_mask");
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError failure) {
            // The library trusts the sizes and the nesting that a file claims.
            throw new BadInputException(file, "is truncated, or is not a MAT file with a part_mask (" + failure + ")");
        }
    }

    private static int[] encodeRuns(BitSet pixels) {
        IntStream.Builder runBoundaries = IntStream.builder();
        int start = pixels.nextSetBit(0);
        while (start >= 0) {
            int end = pixels.nextClearBit(start);
            runBoundaries.add(start).add(end);
            start = pixels.nextSetBit(end);
        }
        return runBoundaries.build().toArray();
    }

    private static BitSet decodeRuns(int[] runBoundaries) {
        BitSet pixels = new BitSet();
        for (int i = 0; i < runBoundaries.length; i += 2) {
            pixels.set(runBoundaries[i], runBoundaries[i + 1]);
        }
        return pixels;
    }
}
