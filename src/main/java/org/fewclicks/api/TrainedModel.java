package org.fewclicks.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.detection.ActionDetector;
import org.fewclicks.detection.ModelFile;
import org.fewclicks.detection.ModelProvenance;

/** A trained detector in memory. Immutable. */
public final class TrainedModel {
    private final ActionDetector detector;
    private final ModelProvenance provenance;
    private final Optional<Fewclicks.Quality> quality;
    private final List<String> advice;

    TrainedModel(
            ActionDetector detector,
            ModelProvenance provenance,
            Optional<Fewclicks.Quality> quality,
            List<String> advice) {
        this.advice = advice;
        this.detector = detector;
        this.provenance = provenance;
        this.quality = quality;
    }

    /** Its classes, the number of training videos, and its quality in cross-validation. */
    public Fewclicks.Trained getSummary() {
        return new Fewclicks.Trained(
                detector.getLabels(), provenance.videoCount(), quality, detector.getThresholds(), advice);
    }

    /** Atomically writes the model file that the {@code detect} command reads. */
    public void write(Path file) {
        new OutputGuard(List.of()).checkFile(file, FileKind.MODEL);
        ModelFile.write(file, detector, provenance);
    }

    ActionDetector getDetector() {
        return detector;
    }
}
