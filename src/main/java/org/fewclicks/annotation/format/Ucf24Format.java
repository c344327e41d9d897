package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.pickle.PickleValue;

/** The corrected annotations of UCF101-24. */
final class Ucf24Format implements AnnotationFormat {
    @Override
    public String getName() {
        return "ucf101-24";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("mat", "pkl", "pickle");
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException {
        return LabelFiles.getExtension(file).equals("mat")
                ? Ucf24Annotations.readMat(file)
                : Ucf24Annotations.readPickle(PickleValue.read(file));
    }

    @Override
    public boolean matchesContent(Path file) {
        return !PickleValue.read(file).hasKey("gttubes");
    }
}
