package org.fewclicks.dataset;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.apache.commons.io.file.PathUtils;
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
import org.fewclicks.video.ImageSequence;
import org.fewclicks.video.Video;

/**
 * A video's masks as one PNG per labeled frame, each named like its frame.
 *
 * @param paletteIndexed whether a pixel's value is its object's number; otherwise all that is not zero is object 1
 */
record MaskDirectory(Path directory, boolean paletteIndexed) {
    /** The palette index of pixels that DAVIS 2017 leaves undecided. */
    private static final int VOID_INDEX = 255;

    private record ObjectTube(int object, Tube tube) {}

    private static final Codec<ObjectTube> TUBE_CODEC = new Codec<>(
            (out, track) -> out.putInt(track.object()).put(Codecs.TUBE, track.tube()),
            in -> new ObjectTube(in.getInt(), in.get(Codecs.TUBE)));

    /** Reads the masks' bounding boxes eagerly, and the masks lazily. */
    VideoAnnotations readAnnotations(Video video, IntFunction<String> labelOfObject, Cache cache) {
        NavigableMap<Integer, Path> files = listFilesByFrame(video);
        CacheKey key = CacheKey.ofCanonical(
                paletteIndexed,
                video.size(),
                files.keySet(),
                files.values().stream().map(CacheKey::ofFile).toList());
        List<Instance> boxes = cache
                .get(
                        "mask-boxes",
                        CacheKey.of(MaskDirectory.class, key),
                        TUBE_CODEC.toListCodec(),
                        () -> readObjectTubes(files, video.size()))
                .stream()
                .map(track -> new Instance(
                        video.name(),
                        labelOfObject.apply(track.object()),
                        Integer.toString(track.object()),
                        track.tube()))
                .toList();
        return new VideoAnnotations(
                directory,
                boxes,
                List.of(),
                Optional.of(new LazyResource<>(key, () -> readMaskInstances(files, video, boxes))));
    }

    /** Each object's pixels in one file, by its number. */
    Map<Integer, Mask> readObjectMasks(Path file, Size size) {
        BufferedImage image = decodeImage(file, size);
        boolean palette = image.getColorModel() instanceof IndexColorModel;
        int bands = palette ? 1 : image.getColorModel().getNumColorComponents();
        if (paletteIndexed && bands > 1) {
            throw new BadInputException(file, "has lost its palette, whose indices tell the objects apart");
        }
        Map<Integer, Mask> masks = new HashMap<>();
        int[] values = new int[size.area()];
        for (int band = 0; band < bands; band++) {
            image.getRaster().getSamples(0, 0, size.width(), size.height(), band, values);
            for (int pixel = 0; pixel < values.length; pixel++) {
                if (values[pixel] != 0 && !(paletteIndexed && palette && values[pixel] == VOID_INDEX)) {
                    masks.computeIfAbsent(paletteIndexed ? values[pixel] : 1, object -> new Mask(size, new BitSet()))
                            .pixels()
                            .set(pixel);
                }
            }
        }
        return masks;
    }

    private NavigableMap<Integer, Path> listFilesByFrame(Video video) {
        Map<String, Integer> frameIndices = new HashMap<>();
        ImageSequence.listImages(video.path())
                .forEach(frame -> frameIndices.put(PathUtils.getBaseName(frame), frameIndices.size()));
        NavigableMap<Integer, Path> files = new TreeMap<>();
        for (Path file : ImageSequence.listImages(directory)) {
            Integer frame = frameIndices.get(PathUtils.getBaseName(file));
            if (frame == null) {
                throw new BadInputException(file, "no frame in " + video.path() + " has this name");
            }
            files.put(frame, file);
        }
        return files;
    }

    private List<ObjectTube> readObjectTubes(NavigableMap<Integer, Path> files, Size size) {
        Map<Integer, Tube.Builder> tubes = new TreeMap<>();
        files.forEach((frame, file) -> readObjectMasks(file, size)
                .forEach((object, mask) -> tubes.computeIfAbsent(object, first -> new Tube.Builder())
                        .add(frame, mask.computeBoundingBox().orElseThrow())));
        if (tubes.isEmpty()) {
            throw new BadInputException(directory, "holds no mask that shows an object");
        }
        List<ObjectTube> tracks = new ArrayList<>();
        tubes.forEach((object, tube) -> tracks.add(new ObjectTube(object, tube.build())));
        return tracks;
    }

    /** An object's masks start where it is first seen, and are empty where it is hidden after that. */
    private List<MaskInstance> readMaskInstances(NavigableMap<Integer, Path> files, Video video, List<Instance> boxes) {
        List<MaskInstance> instances = boxes.stream()
                .map(box -> new MaskInstance(box.video(), box.label(), box.track(), new TreeMap<>()))
                .toList();
        Mask empty = new Mask(video.size(), new BitSet());
        files.forEach((frame, file) -> {
            Map<Integer, Mask> visibleMasks = readObjectMasks(file, video.size());
            for (MaskInstance instance : instances) {
                int object = Integer.parseInt(instance.track());
                if (visibleMasks.containsKey(object) || !instance.masks().isEmpty()) {
                    instance.masks().put(frame, visibleMasks.getOrDefault(object, empty));
                }
            }
        });
        return instances;
    }

    /** The size is checked first, since decoding allocates whatever the file claims. */
    static BufferedImage decodeImage(Path file, Size size) {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                throw new BadInputException(file, "is not a PNG file");
            }
            ImageReader reader = readers.next();
            reader.setInput(in, true, true);
            if (reader.getWidth(0) != size.width() || reader.getHeight(0) != size.height()) {
                throw new BadInputException(
                        file, "is " + reader.getWidth(0) + "x" + reader.getHeight(0) + ", but its frame is " + size);
            }
            return reader.read(0);
        } catch (IOException failure) {
            throw new BadInputException(file, "is damaged or cannot be read (" + failure.getMessage() + ")");
        }
    }
}
