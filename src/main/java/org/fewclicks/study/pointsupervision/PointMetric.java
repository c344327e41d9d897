package org.fewclicks.study.pointsupervision;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.NameLookup;
import org.fewclicks.evaluation.ErrorType;
import org.fewclicks.evaluation.Metric;

/** A metric of the point supervision study. */
public sealed interface PointMetric {
    String ERRORS_PREFIX = "errors-";

    /** A detection metric of the evaluation package. */
    record Standard(Metric metric) implements PointMetric {}

    /**
     * The fraction of one error type among each class's top {@code depth} times R detections: {@code errors-correct@1}.
     */
    record Errors(ErrorType type, double depth) implements PointMetric {}

    /** The metrics without a parameter. */
    enum ScalarMetric implements PointMetric {
        /** The annotation time of a box on every frame, divided by that of the labels used. */
        @ExternalName("speed-up")
        SPEED_UP,
        @ExternalName("hours")
        HOURS,
        /** λ of the cue. */
        @ExternalName("weight")
        WEIGHT,
        /** The mean, over test instances, of the best IoU of any proposal. */
        @ExternalName("mabo")
        MABO,
        /** The fraction of test proposals with an IoU above 0.5. */
        @ExternalName("good-proposals")
        GOOD_PROPOSALS,
        /** The mean IoU of a test instance with the proposal that was picked for its class. */
        @ExternalName("picked-iou")
        PICKED_IOU,
        /** The fraction of test videos whose top detection has one of their classes. */
        @ExternalName("accuracy")
        ACCURACY
    }

    static PointMetric parse(String name) {
        String[] parts = name.split("@", 2);
        for (ScalarMetric scalarMetric : ScalarMetric.values()) {
            if (NameLookup.toExternalName(scalarMetric).equals(name)) {
                return scalarMetric;
            }
        }
        for (ErrorType type : ErrorType.values()) {
            if (parts[0].equals(ERRORS_PREFIX + NameLookup.toExternalName(type))) {
                return new Errors(type, parts.length == 1 ? 1 : parseDepth(name, parts[1]));
            }
        }
        List<String> standard = Arrays.stream(Metric.Kind.values())
                .filter(kind -> !kind.needsMasks())
                .map(NameLookup::toExternalName)
                .toList();
        if (standard.contains(parts[0])) {
            return new Standard(Metric.parse(name));
        }
        throw new BadInputException(NameLookup.formatUnknownNameMessage(
                "metric",
                name,
                Stream.of(
                                standard.stream().map(kind -> kind + "@" + (parts.length == 1 ? "0.5" : parts[1])),
                                Arrays.stream(ScalarMetric.values()).map(NameLookup::toExternalName),
                                Arrays.stream(ErrorType.values())
                                        .map(type -> ERRORS_PREFIX + NameLookup.toExternalName(type)))
                        .flatMap(names -> names)
                        .toList()));
    }

    private static double parseDepth(String name, String text) {
        if (!text.matches("\\d*\\.?\\d+") || Double.parseDouble(text) == 0) {
            throw new BadInputException(
                    "metric '" + name + "' needs a positive fraction of R after the @, such as 0.5");
        }
        return Double.parseDouble(text);
    }
}
