package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.base.Preconditions;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.temporal.ExtentRule;

/**
 * The schema of {@code model.json} in format 2: that of format 1, the pretrained models, the newer settings, and a profile of
 * each class. It is frozen: a new key needs a new format.
 *
 * @param pretrained empty for a model without pretrained networks
 * @param classes one for each of {@code labels}
 */
record ModelHeaderV2(
        @JsonProperty("format") int format,
        @JsonProperty("labels") List<String> labels,
        @JsonProperty("needsPersons") boolean needsPersons,
        @JsonProperty("settings") ModelHeaderV1.DetectorSection settings,
        @JsonProperty("provenance") ModelProvenance provenance,
        @JsonProperty("pretrained") List<PretrainedSection> pretrained,
        @JsonProperty("zoom") int zoom,
        @JsonProperty("flowStride") int flowStride,
        @JsonProperty("leastChange") double minChange,
        @JsonProperty("otherActivityOdds") double otherActivityOdds,
        @JsonProperty("classes") List<ClassSection> classes) {
    static final int FORMAT = 2;

    ModelHeaderV2 {
        Preconditions.checkRange("otherActivityOdds", otherActivityOdds, 0, 1);
    }

    record PretrainedSection(
            @JsonProperty("name") String name,
            @JsonProperty("revision") String revision,
            @JsonProperty("sha256") String sha256) {
        static PretrainedSection of(PretrainedModel model) {
            return new PretrainedSection(model.getRepository(), model.revision(), model.sha256());
        }
    }

    record ClassSection(
            @JsonProperty("extent") ExtentRule extentRule,
            @JsonProperty("box") BoxCorrection boxCorrection,
            @JsonProperty("calibration") ScoreCalibration calibration) {}

    static ModelHeaderV2 of(ActionDetector detector, ModelProvenance provenance) {
        return new ModelHeaderV2(
                FORMAT,
                detector.getLabels(),
                detector.needsPersons(),
                ModelHeaderV1.DetectorSection.of(detector.getSettings()),
                provenance,
                detector.usesBackbone() ? listExpectedModels(detector.needsPersons()) : List.of(),
                detector.getSettings().zoom(),
                detector.getSettings().trajectories().flowStride(),
                detector.getSettings().trajectories().minChange(),
                detector.getClassifier().otherActivityOdds(),
                detector.getProfiles().stream()
                        .map(profile -> new ClassSection(
                                profile.extentModel().rule(), profile.boxCorrection(), profile.calibration()))
                        .toList());
    }

    /** Format 1 has no profiles. Its actions last while their actor moves. */
    static ModelHeaderV2 migrate(ModelHeaderV1 header) {
        return new ModelHeaderV2(
                FORMAT,
                header.labels(),
                header.needsPersons(),
                header.settings(),
                header.provenance(),
                List.of(),
                1,
                1,
                DetectorSettings.DEFAULT_MIN_CHANGE,
                0,
                Collections.nCopies(
                        header.labels().size(),
                        new ClassSection(ExtentRule.WHILE_MOVING, BoxCorrection.IDENTITY, ScoreCalibration.IDENTITY)));
    }

    DetectorSettings toSettings() {
        DetectorSettings base = settings.toSettings();
        return new DetectorSettings(
                base.without(),
                base.networkSteps(),
                base.trajectories().withShortcuts(base.trajectories().flow(), flowStride, minChange),
                base.fisher(),
                zoom);
    }

    /** Describes the difference if the model was trained on other pretrained models than the pinned ones. */
    Optional<String> findPretrainedMismatch() {
        List<PretrainedSection> expected = listExpectedModels(needsPersons);
        return pretrained.isEmpty() || pretrained.equals(expected)
                ? Optional.empty()
                : Optional.of("was trained with the pretrained models " + describe(pretrained)
                        + ", but this fewclicks has " + describe(expected) + "; train it again");
    }

    /** DETR takes no part in a training on person boxes. */
    private static List<PretrainedSection> listExpectedModels(boolean needsPersons) {
        return (needsPersons
                        ? Stream.of(PretrainedModel.DINOV2_SMALL)
                        : Stream.of(PretrainedModel.DINOV2_SMALL, PretrainedModel.DETR_RESNET_50))
                .map(PretrainedSection::of)
                .toList();
    }

    private static String describe(List<PretrainedSection> models) {
        return models.stream()
                .map(model -> model.name + " at " + model.revision + " (SHA-256 " + model.sha256 + ")")
                .collect(Collectors.joining(", ", "[", "]"));
    }
}
