package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.BoxSource;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.VideoProperties;
import org.fewclicks.base.NameLookup;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * A data set directory in the layout of Ultralytics YOLO: {@code data.yaml}, {@code images/SUBSET/NAME.jpg} and {@code
 * labels/SUBSET/NAME.txt}, where NAME is {@code VIDEO_FRAME}. Only directories that {@link YoloWriter} wrote are read,
 * since the format itself has no videos or frames.
 */
final class YoloFormat implements AnnotationWriter {
    static final String CONFIG_FILE = "data.yaml";

    /** The key in {@link #CONFIG_FILE} that marks an export. Its value is a {@link BoxSource} for all boxes. */
    static final String SOURCE_KEY = "fewclicks_box_source";

    private static final Pattern ESCAPED_CHARACTER = Pattern.compile("^\\.|[%/\\\\:*?\"<>|\\p{Cntrl}]");
    private static final Pattern LABEL_FILE = Pattern.compile("(.+)_(\\d{6,10})\\.txt");

    /** Returns the file name, without extension, of a frame. Characters that a file name cannot have are percent-encoded. */
    static String formatFrameName(String video, int frame) {
        return ESCAPED_CHARACTER
                        .matcher(video)
                        .replaceAll(
                                match -> "%%%02X".formatted((int) match.group().charAt(0)))
                + String.format(Locale.ROOT, "_%06d", frame);
    }

    @Override
    public String getName() {
        return "yolo";
    }

    @Override
    public List<String> getExtensions() {
        return List.of();
    }

    @Override
    public boolean matchesDirectory(Path directory) {
        return Files.isRegularFile(directory.resolve(CONFIG_FILE));
    }

    @Override
    public AnnotationSet read(Path directory, VideoMetadataProvider provider) throws IOException {
        ParseContext context = new ParseContext(directory);
        if (!(loadConfig(directory.resolve(CONFIG_FILE)) instanceof Map<?, ?> config
                && config.get(SOURCE_KEY) instanceof String sourceName
                && config.get("names") instanceof List<?> names
                && names.stream().allMatch(String.class::isInstance))) {
            throw context.createError(
                    CONFIG_FILE, "needs 'names' and '" + SOURCE_KEY + "'; only fewclicks' own YOLO exports are read");
        }
        List<String> classes = names.stream().map(String::valueOf).toList();
        classes.forEach(context::addClass);
        BoxSource source = NameLookup.parse(BoxSource.class, SOURCE_KEY, sourceName);
        AnnotationSet.Split split = new AnnotationSet.Split(
                readSubset(context, "train", classes, source), readSubset(context, "val", classes, source));
        if (!split.test().isEmpty()) {
            context.addSplit(split);
        }
        return context.build();
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.of(Capability.BOXES, Capability.UNUSED_CLASSES, Capability.SPLITS);
    }

    @Override
    public void write(
            Path directory, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        YoloWriter.write(directory, annotations, provider, warnings);
    }

    private static @Nullable Object loadConfig(Path file) throws IOException {
        try {
            return new Yaml(new SafeConstructor(new LoaderOptions())).load(Files.readString(file));
        } catch (RuntimeException exception) {
            // SnakeYAML reports some invalid scalars with other exceptions than its own.
            throw new IOException(CONFIG_FILE + " is not valid YAML: " + exception.getMessage(), exception);
        }
    }

    /** Returns the names of the subset's videos. */
    private static List<String> readSubset(ParseContext context, String subset, List<String> classes, BoxSource source)
            throws IOException {
        Path directory = context.file.resolve("labels").resolve(subset);
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        Set<String> videos = new LinkedHashSet<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.filter(path -> LabelFiles.getExtension(path).equals("txt"))
                    .sorted()
                    .toList()) {
                videos.add(readLabelFile(context, file, classes, source));
            }
        }
        return List.copyOf(videos);
    }

    /** Returns the name of the file's video. */
    private static String readLabelFile(ParseContext context, Path file, List<String> classes, BoxSource source)
            throws IOException {
        String fileLocation = context.file.relativize(file).toString();
        Matcher name = LABEL_FILE.matcher(String.valueOf(file.getFileName()));
        if (!name.matches()) {
            throw context.createError(fileLocation, "the file name must be VIDEO_FRAME.txt, with six or more digits");
        }
        String video = Pattern.compile("%([0-7][0-9A-F])")
                .matcher(name.group(1))
                .replaceAll(
                        match -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))));
        int frame = context.checkFrame(fileLocation, Double.parseDouble(name.group(2)), 0);
        context.updateVideo(
                video, properties -> properties.withCoordinateUnit(VideoProperties.CoordinateUnit.FRACTIONS));
        List<String> lines = Files.readAllLines(file);
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).isBlank()) {
                continue;
            }
            String location = fileLocation + ":" + (i + 1);
            double[] row = Stream.of(lines.get(i).strip().split("\\s+", -1))
                    .mapToDouble(cell -> NumberUtils.toDouble(cell, Double.NaN))
                    .toArray();
            if (row.length != 5 || !Arrays.stream(row, 1, 5).allMatch(fraction -> fraction >= 0 && fraction <= 1)) {
                throw context.createError(
                        location, "expected a class index and four fractions: center x, center y, width, height");
            }
            String label = ActPickle.getClassName(context, location, ParseContext.formatNumber(row[0]), classes);
            Box box = new Box(row[1] - row[3] / 2, row[2] - row[4] / 2, row[1] + row[3] / 2, row[2] + row[4] / 2);
            context.reserveBoxes(ParseContext.TUBE_COST_IN_BOXES);
            context.addTrack(AnnotatedTrack.of(video, label, frame + "-" + i)
                    .withBoxes(Optional.of(TrackBoxes.of(Tube.still(frame, frame, box), source)))
                    .withExtent(List.of(new FrameInterval(frame, frame))));
        }
        return video;
    }
}
