package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.pickle.PickleValue;

/** The ground-truth pickle of the ACT detector (Kalogeiton et al., ICCV 2017), which MOC and MultiSports use too. */
final class ActFormat implements AnnotationWriter {
    @Override
    public String getName() {
        return "act";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("pkl", "pickle");
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        return ActPickle.read(PickleValue.read(file));
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.of(
                Capability.BOXES,
                Capability.BOX_SOURCES,
                Capability.TRACKS,
                Capability.TRACK_IDS,
                Capability.UNUSED_CLASSES,
                Capability.SPLITS);
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        ActWriter.write(file, annotations, provider);
    }
}
