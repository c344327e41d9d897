package org.fewclicks.annotation.format;

import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Node;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/**
 * The tubes of one video as APT stores them (van Gemert et al., BMVC 2015): HDF5 data sets {@code 0}, {@code 1}, ... of
 * rows frame, x1, y1, x2, y2. Frames count from 0 and corners are continuous, as here.
 */
public final class AptFile {
    private static final String DEFAULT_LABEL = "action";
    private static final int BOX_COLUMNS = 5;
    private static final int POINT_COLUMNS = 3;

    private AptFile() {}

    /** Returns the tubes in the order of their data set numbers. */
    public static List<Tube> readTubes(Path file) {
        ParseContext context = new ParseContext(file);
        List<double[][]> tables = readTables(file);
        List<Tube> tubes = new ArrayList<>();
        for (int i = 0; i < tables.size(); i++) {
            double[][] rows = tables.get(i);
            if (rows.length > 0 && rows[0].length != BOX_COLUMNS) {
                throw context.createError(
                        "data set " + i, "expected 5 columns (frame and corners), got " + rows[0].length);
            }
            if (rows.length > 0) {
                tubes.add(context.toTube("data set " + i, rows, 0, 0));
            }
        }
        return tubes;
    }

    /**
     * Returns the file of {@code video} in a directory of APT's output. APT writes {@code <video>/nn10T50.hdf5}, named after its settings;
     * {@code <video>.hdf5} is found too.
     */
    public static Path findFile(Path directory, String video) {
        List<Path> candidates = Stream.concat(
                        Stream.of(directory.resolve(video + ".hdf5"), directory.resolve(video + ".h5")),
                        listVisibleFiles(directory.resolve(video)).stream())
                .filter(file -> AnnotationFormats.findByExtension(file).equals(Optional.of(AnnotationFormats.APT))
                        && Files.isRegularFile(file))
                .toList();
        if (candidates.isEmpty()) {
            throw new BadInputException(
                    directory,
                    "no tubes for video '" + video + "': expected " + video + "/*.hdf5 or " + video + ".hdf5");
        }
        if (candidates.size() > 1) {
            throw new BadInputException(
                    directory,
                    "video '" + video + "' has both " + directory.relativize(candidates.get(0)) + " and "
                            + directory.relativize(candidates.get(1)) + "; keep one");
        }
        return candidates.get(0);
    }

    /**
     * Reads Hollywood2Tubes' truth in this layout: coordinates of -1 mark a frame without the action, and a table
     * of frame, x, y holds points.
     */
    public static AnnotationSet readTruth(Path file, String video, String label) {
        ParseContext context = new ParseContext(file);
        List<double[][]> tables = readTables(file);
        for (int i = 0; i < tables.size(); i++) {
            String location = "data set " + i;
            String track = Integer.toString(i);
            double[][] rows =
                    Arrays.stream(tables.get(i)).filter(row -> row[1] >= 0).toArray(double[][]::new);
            if (rows.length > 0 && rows[0].length == BOX_COLUMNS) {
                context.addCompleteTube(new Instance(video, label, track, context.toTube(location, rows, 0, 0)));
            } else if (rows.length > 0) {
                Arrays.setAll(rows, row ->
                        new double[] {rows[row][0], rows[row][1], rows[row][2], rows[row][1], rows[row][2]});
                Tube pointTube = context.toTube(location, rows, 0, 0);
                List<FramePoint> points = IntStream.range(0, pointTube.length())
                        .mapToObj(row -> new FramePoint(
                                pointTube.frame(row), pointTube.box(row).center()))
                        .toList();
                context.addTrack(AnnotatedTrack.fromPoints(new PointInstance(video, label, track, points)));
            }
        }
        return context.build();
    }

    private static List<double[][]> readTables(Path file) {
        LabelFiles.requireFile(file);
        ParseContext context = new ParseContext(file);
        try (HdfFile hdf = new HdfFile(file)) {
            Map<String, Node> children = hdf.getChildren();
            List<double[][]> tables = new ArrayList<>();
            for (int i = 0; i < children.size(); i++) {
                Node node = children.get(Integer.toString(i));
                // A link could lead into another file.
                if (node == null || node.isLink() || !(node instanceof Dataset table)) {
                    throw new BadInputException(
                            file, "not APT's tubes: of " + children.size() + " entries, none is data set '" + i + "'");
                }
                tables.add(readRows(context, table));
            }
            return tables;
        } catch (BadInputException exception) {
            throw exception;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError exception) {
            // The library trusts the sizes and the nesting that a file declares.
            throw (BadInputException)
                    new BadInputException(file, "not APT's tubes: it is corrupt, or not HDF5 tables of numbers")
                            .initCause(exception);
        }
    }

    /** The files hold neither classes nor scores, and the video's name is that of the directory. */
    static AnnotationSet read(Path file, VideoMetadataProvider provider) {
        ParseContext context = new ParseContext(file);
        VideoNameResolver names = new VideoNameResolver(provider.getNames());
        Path directory = file.toAbsolutePath().normalize().getParent();
        boolean namedByApt = String.valueOf(file.getFileName()).matches("(tubes|nn\\d+T\\d+)\\.hdf5");
        String video = namedByApt && directory != null
                ? names.resolve(file, String.valueOf(directory.getFileName()))
                : names.resolveUnnamed(file);
        List<Tube> tubes = readTubes(file);
        for (int i = 0; i < tubes.size(); i++) {
            context.addCompleteTube(new Instance(video, DEFAULT_LABEL, Integer.toString(i), tubes.get(i)));
        }
        context.warnings.add(
                "tubes without class or video, given label '" + DEFAULT_LABEL + "' and video '" + video + "'",
                tubes.size());
        return context.build();
    }

    private static double[][] readRows(ParseContext context, Dataset table) {
        int[] shape = table.getDimensions();
        if (table.getSize() == 0) {
            return new double[0][];
        }
        if (shape.length != 2 || (shape[1] != BOX_COLUMNS && shape[1] != POINT_COLUMNS)) {
            throw context.createError(
                    "data set " + table.getName(), "expected the shape Nx5 or Nx3, got " + Arrays.toString(shape));
        }
        context.reserveBoxes(shape[0]);
        Object values = table.getDataFlat();
        double[][] rows = new double[shape[0]][shape[1]];
        for (int i = 0; i < shape[0] * shape[1]; i++) {
            rows[i / shape[1]][i % shape[1]] =
                    values instanceof float[] floats ? floats[i] : Array.getDouble(values, i);
        }
        return rows;
    }

    private static List<Path> listVisibleFiles(Path directory) {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot list " + directory, exception);
        }
    }
}
