package org.fewclicks.dataset;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.fewclicks.geometry.Box;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

/** Writes UCF101-24's annotation files. Each video has one box, {@link #BOX}. */
public final class Ucf101Fixture {
    static final Box BOX = new Box(1, 2, 11, 22);

    private Ucf101Fixture() {}

    /** Writes {@code finalAnnots.mat}, with the box on the last of {@code frameCount} frames. */
    public static void writeMat(Path file, List<String> names, int frameCount) throws IOException {
        Struct videos = Mat5.newStruct(1, names.size());
        for (int i = 0; i < names.size(); i++) {
            Matrix boxes = Mat5.newMatrix(1, 4);
            int[] row = {1, 2, 10, 20};
            for (int column = 0; column < 4; column++) {
                boxes.setInt(0, column, row[column]);
            }
            Struct tube = Mat5.newStruct()
                    .set("sf", Mat5.newScalar(frameCount))
                    .set("ef", Mat5.newScalar(frameCount))
                    .set("boxes", boxes);
            videos.set("name", i, Mat5.newString(names.get(i)))
                    .set("num_imgs", i, Mat5.newScalar(frameCount))
                    .set("tubes", i, tube);
        }
        Mat5.writeToFile(Mat5.newMatFile().addArray("annot", videos), file.toFile());
    }

    /** The text of {@code pyannot.pkl}, with the box on frame 0. */
    static String formatSinghPickle(List<String> names) {
        String entry = "(Vnumf\nI1\nVannotations\n((Vsf\nI0\nVef\nI1\nVboxes\n" + formatRow("\1\2\12\24") + "dld";
        return names.stream().map(name -> "V" + name + "\n" + entry).collect(Collectors.joining("", "(", "d."));
    }

    /** The text of {@code UCF101v2-GT.pkl} for two videos of class Diving, with the box on frame 0. */
    static String formatActPickle(String trainName, String testName) {
        String tubes = "\n(I0\n(" + formatRow("\1\1\2\12\25") + "ld";
        return "(Vlabels\n(VDiving\nlVgttubes\n(V" + trainName + tubes + "V" + testName + tubes + "dVtrain_videos\n((V"
                + trainName + "\nllVtest_videos\n((V" + testName + "\nlld.";
    }

    /** A pickled NumPy array of one row, whose unsigned bytes are the characters of {@code values}. */
    private static String formatRow(String values) {
        return "cnumpy.core.numeric\n_frombuffer\n(C" + (char) values.length() + values
                + "cnumpy\ndtype\n(Vu1\ntR(I1\nI" + values.length() + "\ntVC\ntR";
    }
}
