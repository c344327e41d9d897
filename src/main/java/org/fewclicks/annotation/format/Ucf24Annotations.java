package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.format.pickle.PickleValue;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Tube;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Struct;

/** The UCF101-24 tubes as corrected by Singh et al. (ICCV 2017). A video's class is the name of its directory. */
final class Ucf24Annotations {
    private Ucf24Annotations() {}

    /** {@code pyannot.pkl} counts frames from 0, and its ends are exclusive. */
    static AnnotationSet readPickle(PickleValue pickle) {
        ParseContext context = new ParseContext(pickle.file());
        pickle.asDict().forEach((video, entry) -> {
            context.setFrameCount(
                    video, context.checkCount(video, "numf", entry.get("numf").asNumber()));
            List<PickleValue> tubes = entry.get("annotations").asList();
            for (int track = 0; track < tubes.size(); track++) {
                PickleValue tube = tubes.get(track);
                int first = context.checkFrame(video, tube.get("sf").asNumber(), 0);
                addTube(
                        context,
                        video,
                        track,
                        first,
                        tube.get("ef").asNumber(),
                        tube.get("boxes").asMatrix(4));
            }
        });
        return context.build();
    }

    /** {@code finalAnnots.mat} counts frames from 1, and its ends are inclusive. */
    static AnnotationSet readMat(Path file) throws IOException {
        ParseContext context = new ParseContext(file);
        byte[] bytes = Files.readAllBytes(file);
        try (MatFile mat = Mat5.newReader(Sources.wrap(bytes)).readMat()) {
            Struct videos = mat.getStruct("annot");
            for (int i = 0; i < videos.getNumElements(); i++) {
                String video = videos.<Char>get("name", i).getString();
                context.setFrameCount(video, context.checkCount(video, "num_imgs", readScalar(videos, "num_imgs", i)));
                if (videos.get("tubes", i).getNumElements() == 0) {
                    continue;
                }
                Struct tubes = videos.get("tubes", i);
                for (int track = 0; track < tubes.getNumElements(); track++) {
                    int first = context.checkFrame(video, readScalar(tubes, "sf", track), 1);
                    addTube(
                            context,
                            video,
                            track,
                            first,
                            readScalar(tubes, "ef", track),
                            readRows(tubes.get("boxes", track)));
                }
            }
        } catch (BadInputException exception) {
            throw exception;
        } catch (IOException | RuntimeException | OutOfMemoryError | StackOverflowError exception) {
            // The library trusts the sizes and the nesting that a file declares.
            throw (BadInputException) new BadInputException(
                            file,
                            "not UCF101-24's finalAnnots.mat: it is corrupt, or has no 'annot' with names and tubes")
                    .initCause(exception);
        }
        return context.build();
    }

    private static double readScalar(Struct struct, String field, int index) {
        return struct.<Matrix>get(field, index).getDouble(0);
    }

    private static double[][] readRows(Matrix matrix) {
        double[][] rows = new double[matrix.getNumRows()][4];
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < 4; column++) {
                rows[row][column] = matrix.getDouble(row, column);
            }
        }
        return rows;
    }

    /** Rows are x, y, width, height; {@code end} is exclusive when counted from 0. */
    private static void addTube(ParseContext context, String video, int track, int first, double end, double[][] rows) {
        if (rows.length == 0 || end != first + rows.length) {
            throw context.createError(
                    video,
                    "a tube of " + ParseContext.formatNumber(end - first) + " frames has " + rows.length + " boxes");
        }
        if (video.indexOf('/') < 1) {
            throw context.createError(video, "the name is not Class/video");
        }
        context.reserveBoxes(ParseContext.TUBE_COST_IN_BOXES + rows.length);
        Tube.Builder tube = new Tube.Builder();
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i];
            tube.add(first + i, context.checkBox(video, row[0], row[1], row[0] + row[2], row[1] + row[3]));
        }
        String label = video.substring(0, video.indexOf('/'));
        context.addCompleteTube(new Instance(video, label, Integer.toString(track), tube.build()));
    }
}
