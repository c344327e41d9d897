package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;

/** APT's HDF5 files of tubes. */
final class AptFormat implements AnnotationFormat {
    @Override
    public String getName() {
        return "apt";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("hdf5", "h5");
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException {
        return AptFile.read(file, provider);
    }
}
