package org.fewclicks.evaluation;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.fewclicks.annotation.AnnotationSet.Split;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;

/** Chooses the videos to score, since a truth file often holds the training videos too. */
public final class TestSplitResolver {
    /** If fewer videos than this lack detections, they count as missed, whatever their fraction. */
    private static final int MIN_UNDETECTED_VIDEOS = 20;

    private final EvaluationInput input;
    private final List<Split> splits;
    private final Set<String> detected;
    private final Consumer<String> warnings;

    public TestSplitResolver(EvaluationInput input, Consumer<String> warnings) {
        List<Split> splits = input.source().annotations().splits();
        this.input = input;
        this.splits = splits.stream().allMatch(split -> split.test().isEmpty()) ? List.of() : splits;
        this.warnings = warnings;
        detected = input.collectDetectedNames(Instance::video);
        if (!input.videos().isEmpty()) {
            new NameConsistencyCheck("video", input.videos(), detected).validate();
        }
    }

    /** Selects the split that the detections were made for; without splits, every video, unless most have no detection. */
    public EvaluationInput inferSplit() {
        for (int i = 0; i < splits.size(); i++) {
            if (splits.size() == 1 || Collections.disjoint(splits.get(i).train(), detected)) {
                return selectByNumber(i + 1);
            }
        }
        if (!splits.isEmpty()) {
            throw new BadInputException("the detections include training videos of each of the truth's " + splits.size()
                    + " splits; choose one with --split N");
        }
        List<String> missing = NameConsistencyCheck.subtract(
                new TreeSet<>(input.truth().stream().map(Instance::video).toList()), detected);
        if (!detected.isEmpty() && missing.size() >= MIN_UNDETECTED_VIDEOS && missing.size() > detected.size()) {
            throw new BadInputException(missing.size() + " of the truth's "
                    + input.videos().size() + " videos, such as '" + missing.get(0)
                    + "', have no detection, so it may hold training videos. Name the test videos with --test-list"
                    + " FILE, exclude these with --split detected, or count them as missed with --split all");
        }
        return input;
    }

    /** Selects by {@code choice}: a split's number, {@code all} or {@code detected}. */
    public EvaluationInput selectSplit(String choice) {
        return switch (choice.strip().toLowerCase(Locale.ROOT)) {
            case "all" -> input;
            case "detected" ->
                retainVideos(
                        "videos with detections",
                        input.videos().stream().filter(detected::contains).toList());
            default -> {
                int number = choice.matches("\\d{1,9}") ? Integer.parseInt(choice) : 0;
                if (number < 1 || number > splits.size()) {
                    throw new BadInputException("--split must be all, detected or the number of a split, not '" + choice
                            + "'; the truth file has " + splits.size() + " splits");
                }
                yield selectByNumber(number);
            }
        };
    }

    /** A list may name more videos than the truth, as UCF101's does. Those that have detections count as videos without actions. */
    public EvaluationInput selectListed(Set<String> names) {
        if (Collections.disjoint(names, input.videos())) {
            throw new BadInputException("the test list shares no video with the truth: it has '"
                    + names.stream().findFirst().orElse("") + "', and the truth has '"
                    + input.videos().stream().findFirst().orElse("") + "'");
        }
        NameConsistencyCheck.formatWarning(
                        "listed videos that are not in the truth", NameConsistencyCheck.subtract(names, input.videos()))
                .ifPresent(warnings);
        return retainVideos(
                "listed videos",
                names.stream()
                        .filter(name -> input.videos().contains(name) || detected.contains(name))
                        .toList());
    }

    private EvaluationInput selectByNumber(int number) {
        return retainVideos(
                "test videos of split " + number, splits.get(number - 1).test());
    }

    /** The detections of a video that is not in the truth are kept, to be reported and counted as false. */
    private EvaluationInput retainVideos(String description, Collection<String> videos) {
        Set<String> kept = Set.copyOf(videos);
        List<String> dropped = NameConsistencyCheck.subtract(detected, kept).stream()
                .filter(input.videos()::contains)
                .toList();
        if (!dropped.isEmpty() && Collections.disjoint(kept, detected)) {
            throw new BadInputException("no detection is in the " + description + ": they have '" + dropped.get(0)
                    + "'; to score training videos, give --split detected");
        }
        warnings.accept("scoring the " + kept.size() + " " + description);
        NameConsistencyCheck.formatWarning("other videos, whose detections are excluded", dropped)
                .ifPresent(warnings);
        return input.retainVideos(
                kept, video -> kept.contains(video) || !input.videos().contains(video));
    }
}
