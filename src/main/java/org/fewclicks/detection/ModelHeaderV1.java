package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.fewclicks.base.NameLookup;
import org.fewclicks.features.FisherSettings;
import org.fewclicks.flow.OpticalFlow;
import org.fewclicks.trajectories.TrajectorySettings;

/** The schema of {@code model.json} in format 1. It is frozen: a new key needs a new format. */
record ModelHeaderV1(
        @JsonProperty("format") int format,
        @JsonProperty("labels") List<String> labels,
        @JsonProperty("needsPersons") boolean needsPersons,
        @JsonProperty("settings") DetectorSection settings,
        @JsonProperty("provenance") ModelProvenance provenance) {

    record DetectorSection(
            @JsonProperty("without") String ablation,
            @JsonProperty("networkSteps") int networkSteps,
            @JsonProperty("trajectories") TrajectorySection trajectories,
            @JsonProperty("fisher") FisherSection fisher) {
        static DetectorSection of(DetectorSettings settings) {
            return new DetectorSection(
                    encodeConstant(settings.without()),
                    settings.networkSteps(),
                    TrajectorySection.of(settings.trajectories()),
                    FisherSection.of(settings.fisher()));
        }

        DetectorSettings toSettings() {
            return new DetectorSettings(
                    decodeConstant(Ablation.class, ablation),
                    networkSteps,
                    trajectories.toSettings(),
                    fisher.toSettings());
        }
    }

    record TrajectorySection(
            @JsonProperty("resolution") int resolution,
            @JsonProperty("flow") String flow,
            @JsonProperty("flowShrink") int flowShrink,
            @JsonProperty("cameraTolerance") double cameraTolerance,
            @JsonProperty("scales") int scales,
            @JsonProperty("spacing") int spacing,
            @JsonProperty("steps") int steps,
            @JsonProperty("block") int block,
            @JsonProperty("leastSpread") double minSpread,
            @JsonProperty("leastStep") double minStep,
            @JsonProperty("leastContrast") double minContrast) {
        static TrajectorySection of(TrajectorySettings settings) {
            return new TrajectorySection(
                    settings.resolution(),
                    encodeConstant(settings.flow()),
                    settings.flowShrink(),
                    settings.cameraTolerance(),
                    settings.scales(),
                    settings.spacing(),
                    settings.steps(),
                    settings.block(),
                    settings.minSpread(),
                    settings.minStep(),
                    settings.minContrast());
        }

        TrajectorySettings toSettings() {
            return new TrajectorySettings(
                    resolution,
                    decodeConstant(OpticalFlow.class, flow),
                    flowShrink,
                    cameraTolerance,
                    scales,
                    spacing,
                    steps,
                    block,
                    minSpread,
                    minStep,
                    minContrast,
                    1,
                    0);
        }
    }

    record FisherSection(
            @JsonProperty("codebooks") String codebooks,
            @JsonProperty("gaussians") int gaussians,
            @JsonProperty("codebookSamples") int codebookSamples) {
        static FisherSection of(FisherSettings settings) {
            return new FisherSection(
                    encodeConstant(settings.codebooks()), settings.gaussians(), settings.codebookSamples());
        }

        FisherSettings toSettings() {
            return new FisherSettings(
                    decodeConstant(FisherSettings.Codebooks.class, codebooks), gaussians, codebookSamples);
        }
    }

    /** Format 1 stores a constant's external name in upper case. */
    private static String encodeConstant(Enum<?> constant) {
        return NameLookup.toExternalName(constant).toUpperCase(Locale.ROOT);
    }

    private static <E extends Enum<E>> E decodeConstant(Class<E> type, String text) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> encodeConstant(constant).equals(text))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("unknown value '" + text + "' in model.json"));
    }
}
