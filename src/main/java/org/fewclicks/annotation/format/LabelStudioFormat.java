package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Size;

/** Label Studio's JSON tasks, with video rectangles and timeline labels. */
final class LabelStudioFormat implements AnnotationWriter {
    static final String LOCAL_FILES_PREFIX = "/data/local-files/?d=";

    /** The {@code model_version} of the prediction that marks suggested frames. It holds no detections. */
    static final String SUGGESTIONS_MODEL_VERSION = "fewclicks-suggestions";

    /** The field of a keyframe that holds a {@link BoxStamp}. */
    static final String STAMP_FIELD = "fewclicks";

    /** Region ids must differ within a task, which track ids need not, so these go into the region's notes. */
    static final String TRACK_NOTE = "track: ";

    static final String EXTENT_NOTE = "extent: ";
    static final String ACTOR_NOTE = "actor: ";
    static final String ACTOR_LABEL_NOTE = "actor label: ";

    @Override
    public String getName() {
        return "label-studio";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("json");
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) throws IOException {
        return ReservedLabels.decode(LabelStudioReader.read(file, provider));
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.complementOf(EnumSet.of(
                Capability.POINTS, Capability.SPLITS, Capability.FRACTIONAL_COORDINATES, Capability.CLOCK_TIME));
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        new LabelStudioWriter(file, provider).write(ReservedLabels.encode(annotations, provider), warnings);
    }

    /** The frame size of {@code video}, which converting percentages needs. */
    static Size requireSize(Path file, String video, VideoMetadataProvider provider) {
        return provider.findSize(video)
                .orElseThrow(() -> new BadInputException(
                        file,
                        "Label Studio's coordinates are percentages, and the frame size of '" + video + "' is not known"
                                + (provider.getNames().isEmpty()
                                        ? "; give --videos DIR or --size WIDTHxHEIGHT"
                                        : ": it is not among the videos, such as '"
                                                + provider.getNames().iterator().next() + "'")));
    }
}
