package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.fewclicks.annotation.format.AvaCsv;
import org.fewclicks.annotation.format.EvaluationFiles;
import org.fewclicks.annotation.format.EventFiles;
import org.fewclicks.annotation.format.GroundTruthReader;
import org.fewclicks.annotation.format.TruthFile;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.evaluation.Evaluation;
import org.fewclicks.evaluation.EvaluationInput;
import org.fewclicks.evaluation.EventEvaluation;
import org.fewclicks.evaluation.EventMetric;
import org.fewclicks.evaluation.EventScorer;
import org.fewclicks.evaluation.FrameSelection;
import org.fewclicks.evaluation.MaskInput;
import org.fewclicks.evaluation.Metric;
import org.fewclicks.evaluation.Protocol;
import org.fewclicks.evaluation.ScoreSheet;
import org.fewclicks.evaluation.TestSplitResolver;
import org.fewclicks.evaluation.VideoBootstrap;
import org.fewclicks.evaluation.VideoBootstrap.MetricEstimate;
import org.fewclicks.evaluation.VideoBootstrap.ScoreInterval;
import org.fewclicks.report.EventTables;
import org.fewclicks.report.ScoreTables;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "evaluate", description = "Score detections against the truth, per class.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class EvaluateCommand implements Runnable {
    private static final String DEFAULT_TUBE_METRICS =
            "video-map@0.2, video-map@0.5, video-map@0.5:0.95, frame-map@0.5";
    private static final String DEFAULT_KEYFRAME_METRICS = "frame-map@0.5";

    private static final String DEFAULT_MASK_METRICS = "j, f, overall";
    private static final List<String> BOX_OPTIONS = List.of(
            "--protocol",
            "--threshold",
            "--top",
            "--frames",
            "--inclusive",
            "--actions",
            "--exclude",
            "--videos",
            "--size");

    /** @param truthVideos the scored videos that the truth has */
    private record ScoredBoxes(Evaluation evaluation, Set<String> truthVideos, boolean hasErrorTypes) {}

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--truth",
            required = true,
            paramLabel = "FILE",
            description = "Labeled boxes, clicks or time ranges, in any format; for --masks, a directory of masks.")
    private Path truthFile;

    @Option(names = "--detections", paramLabel = "FILE", description = "Scored boxes in any format, or events.")
    private @Nullable Path detectionsFile;

    @Option(
            names = "--masks",
            paramLabel = "DIR",
            description = "In place of --detections: predicted masks, as DIR/VIDEO/FRAME.png (default metrics: "
                    + DEFAULT_MASK_METRICS + ").")
    private @Nullable Path masksDirectory;

    @Option(names = "--intervals", description = "Add each metric's 95%% interval, from a bootstrap over the videos.")
    private boolean intervals;

    @Option(
            names = "--baseline",
            paramLabel = "FILE|DIR",
            description = "Other detections or masks, to compare with by a paired bootstrap test.")
    private @Nullable Path baselinePath;

    @Option(
            names = "--protocol",
            paramLabel = "NAME",
            description = "default, act, multisports or ava (the default for AVA's files).")
    private @Nullable String protocolName;

    @Option(
            names = "--metric",
            paramLabel = "NAME@IOU",
            split = ",",
            description =
                    "video-map, frame-map, auc, frame-hit or video-hit, at a threshold or a range (default: "
                            + DEFAULT_TUBE_METRICS
                            + "); or event-precision, event-recall and false-alarms-per-minute, the default where a file has no boxes.")
    private List<String> metricNames = new ArrayList<>();

    @Option(
            names = "--threshold",
            paramLabel = "P",
            description = "The score that a detection needs to count as an event (default: every detection counts).")
    private @Nullable Double threshold;

    @Option(
            names = "--top",
            paramLabel = "N",
            description = "The detections that auc keeps per class and video (default: 1).")
    private int topK = 1;

    @Option(names = "--csv", description = "Print only metric,value, and the columns of --intervals and --baseline.")
    private boolean csv;

    @Option(
            names = "--split",
            paramLabel = "N|all|detected",
            description = "The videos to score: a split's test videos, all, or those with detections (default: the"
                    + " split that the detections fit, if the truth has splits).")
    private @Nullable String split;

    @Option(
            names = "--frames",
            paramLabel = "annotated|all",
            description = "The frames to score (default: annotated under ava, else all; sparse truth needs a choice).")
    private String frameSelectionName = "auto";

    @Option(names = "--test-list", paramLabel = "FILE", description = "The videos to score, one per line.")
    private @Nullable Path testList;

    @Option(
            names = "--inclusive",
            paramLabel = "truth|detections",
            split = ",",
            description = "A CSV file whose x2 and y2 are the last pixel inside the box.")
    private List<String> inclusive = new ArrayList<>();

    @Option(names = "--actions", paramLabel = "FILE", description = "AVA's list of the actions to score.")
    private @Nullable Path actionsFile;

    @Option(names = "--exclude", paramLabel = "FILE", description = "AVA's list of keyframes to exclude.")
    private @Nullable Path excludedKeyframesFile;

    @Mixin
    private VideoMetadataOptions videos;

    @Override
    public void run() {
        if (split != null && testList != null) {
            throw new BadInputException("give --split or --test-list, not both");
        }
        List<String> sections;
        if (detectionsFile != null && masksDirectory == null) {
            sections = scoreDetections(detectionsFile);
        } else if (masksDirectory != null && detectionsFile == null) {
            sections = List.of(scoreMasks(masksDirectory));
        } else {
            throw new BadInputException("give either --detections FILE or --masks DIR");
        }
        spec.commandLine()
                .getOut()
                .print(
                        csv
                                ? ScoreTables.formatCsvHeader(needsIntervals(), baselinePath != null)
                                        + String.join("", sections)
                                : String.join("\n", sections));
    }

    private boolean needsIntervals() {
        return intervals || baselinePath != null;
    }

    /** Returns the sections of the output. */
    private List<String> scoreDetections(Path file) {
        List<EventMetric> eventMetrics = metricNames.stream()
                .flatMap(name -> EventMetric.find(name).stream())
                .toList();
        List<String> boxMetricNames = metricNames.stream()
                .filter(name -> EventMetric.find(name).isEmpty())
                .toList();
        TruthFile truth = new TruthFile(truthFile, videos.createMetadataProvider());
        boolean lacksBoxes = metricNames.isEmpty() && (EventFiles.holdsEvents(file) || truth.lacksBoxes());
        boolean scoresEvents = lacksBoxes || !eventMetrics.isEmpty();
        if (threshold != null && !scoresEvents) {
            throw new BadInputException(
                    "--threshold applies to event metrics only; add --metric event-precision,event-recall");
        }
        if (baselinePath != null && scoresEvents) {
            throw new BadInputException("--baseline compares metrics of boxes or masks, not event metrics");
        }
        List<String> sections = new ArrayList<>();
        if (!boxMetricNames.isEmpty() || !scoresEvents) {
            sections.add(scoreBoxes(truth, file, boxMetricNames));
        }
        if (scoresEvents) {
            sections.add(scoreEvents(truth, file, lacksBoxes ? List.of(EventMetric.values()) : eventMetrics));
        }
        return sections;
    }

    private String scoreEvents(TruthFile source, Path file, List<EventMetric> metrics) {
        VideoMetadataProvider metadata = source.getProvider();
        AnnotationSet truth = EventFiles.readTruth(source, this::printWarning);
        List<Event> events = EventFiles.readAny(file, truthFile, metadata.withFallback(truth), this::printWarning);
        if (split != null && !split.equals("all")) {
            throw new BadInputException("event metrics take no --split; name the videos with --test-list or --videos");
        }
        Set<String> knownVideos = new TreeSet<>(truth.getVideoNames());
        knownVideos.addAll(metadata.getNames());
        EventEvaluation evaluation = new EventScorer(truth, metadata, this::printWarning)
                .evaluate(
                        events.stream()
                                .filter(event -> threshold == null || event.score() >= threshold)
                                .toList(),
                        Optional.ofNullable(testList).map(list -> GroundTruthReader.readVideoList(list, knownVideos)));
        if (csv && intervals) {
            return ScoreTables.formatCsvRows(metrics.stream()
                    .flatMap(metric -> metric.estimate(evaluation.total()).stream()
                            .map(rate -> new MetricEstimate(
                                    NameLookup.toExternalName(metric),
                                    new ScoreInterval(rate.value(), rate.lowerBound(), rate.upperBound()),
                                    Optional.empty())))
                    .toList());
        }
        return csv ? EventTables.formatCsvRows(evaluation, metrics) : EventTables.formatPerClass(evaluation, Map.of());
    }

    private String scoreBoxes(TruthFile truth, Path file, List<String> names) {
        boolean isAvaTruth = truth.getFormat().equals(AnnotationFormats.AVA);
        Protocol protocol =
                protocolName != null ? Protocol.parse(protocolName) : isAvaTruth ? Protocol.AVA : Protocol.DEFAULT;
        List<Metric> metrics =
                parseMetrics(names, protocol.hasTubes() ? DEFAULT_TUBE_METRICS : DEFAULT_KEYFRAME_METRICS);
        ScoredBoxes scored = evaluateBoxes(truth, file, protocol, this::printWarning);
        Optional<ScoreSheet> baselineScores = Optional.ofNullable(baselinePath).map(baselineFile -> {
            ScoredBoxes baseline =
                    evaluateBoxes(truth, baselineFile, protocol, warning -> printWarning("baseline: " + warning));
            if (!baseline.truthVideos.equals(scored.truthVideos)) {
                throw new BadInputException(
                        baselineFile,
                        "would be scored on other videos than " + file
                                + ", but a paired test needs the same; name them with --test-list FILE or --split N|all");
            }
            return ScoreSheet.of(baseline.evaluation, metrics);
        });
        String text = formatScores(ScoreSheet.of(scored.evaluation, metrics), baselineScores);
        if (!csv && scored.hasErrorTypes) {
            text += "\n"
                    + ScoreTables.formatErrorTypes(
                            scored.evaluation, metrics.get(0).thresholds().get(0));
        }
        return text;
    }

    private ScoredBoxes evaluateBoxes(TruthFile source, Path file, Protocol protocol, Consumer<String> warnings) {
        FrameSelection frames = NameLookup.parse(FrameSelection.class, "frame selection", frameSelectionName);
        // Two AVA files are compared in their own units.
        TruthFile truth = source.getFormat().equals(AnnotationFormats.AVA)
                        && AnnotationFormats.detect(file).equals(AnnotationFormats.AVA)
                ? new TruthFile(truthFile, VideoMetadataProvider.UNKNOWN)
                : source;
        EvaluationInput input = selectScoredSubset(readInput(truth, file, warnings), truth.getProvider(), warnings);
        return new ScoredBoxes(
                input.createEvaluation(protocol, topK, frames, warnings),
                input.videos(),
                protocol.hasTubes() && !input.lacksTruthTubes());
    }

    private String scoreMasks(Path directory) {
        for (String option : BOX_OPTIONS) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new BadInputException(option + " does not apply to --masks");
            }
        }
        List<Metric> metrics = parseMetrics(metricNames, DEFAULT_MASK_METRICS);
        Function<Path, Set<String>> selectVideos = masks -> MaskVideoSelector.selectVideos(
                truthFile, masks, Optional.ofNullable(split), Optional.ofNullable(testList));
        Set<String> scoredVideos = selectVideos.apply(directory);
        Optional<Path> baseline = Optional.ofNullable(baselinePath);
        if (baseline.isPresent() && !selectVideos.apply(baseline.get()).equals(scoredVideos)) {
            throw new BadInputException(
                    baseline.get(),
                    "has other videos than " + directory
                            + ", but a paired test needs the same; name them with --test-list FILE");
        }
        MaskInput input = MaskInput.read(truthFile, scoredVideos);
        return formatScores(
                input.score(directory, metrics, this::printWarning),
                baseline.map(masks -> input.score(masks, metrics, this::printWarning)));
    }

    private String formatScores(ScoreSheet scores, Optional<ScoreSheet> baseline) {
        if (!needsIntervals()) {
            return csv ? ScoreTables.formatCsvRows(scores) : ScoreTables.formatPerClass(scores);
        }
        List<MetricEstimate> estimates = VideoBootstrap.estimate(scores, baseline);
        if (scores.videos().size() < VideoBootstrap.MIN_RELIABLE_VIDEO_COUNT) {
            printWarning("with " + scores.videos().size() + " videos, intervals are too narrow and p-values too small");
        }
        return csv
                ? ScoreTables.formatCsvRows(estimates)
                : ScoreTables.formatPerClass(scores) + "\n" + ScoreTables.formatIntervals(estimates);
    }

    private static List<Metric> parseMetrics(List<String> names, String defaultNames) {
        return (names.isEmpty() ? Stream.of(defaultNames.split(", ")) : names.stream())
                .map(Metric::parse)
                .toList();
    }

    private EvaluationInput readInput(TruthFile truth, Path predictionsFile, Consumer<String> warnings) {
        OptionalInt splitNumber = split != null && split.matches("\\d{1,9}")
                ? OptionalInt.of(Integer.parseInt(split))
                : OptionalInt.empty();
        EvaluationFiles files = EvaluationFiles.read(truth, splitNumber, predictionsFile, warnings);
        EvaluationInput input = EvaluationInput.of(files.truth(), files.detections());
        for (EvaluationInput.InputKind kind : inclusive.stream()
                .map(name -> NameLookup.parse(EvaluationInput.InputKind.class, "side", name))
                .distinct()
                .toList()) {
            Path file = kind == EvaluationInput.InputKind.TRUTH ? truthFile : predictionsFile;
            if (!AnnotationFormats.detect(file).equals(AnnotationFormats.CSV)) {
                throw new BadInputException(file, "--inclusive applies to csv only; this format defines its corners");
            }
            input = input.convertInclusiveCorners(kind);
        }
        return input;
    }

    private EvaluationInput selectScoredSubset(
            EvaluationInput input, VideoMetadataProvider metadata, Consumer<String> warnings) {
        TestSplitResolver resolver = new TestSplitResolver(input, warnings);
        EvaluationInput subset = testList != null
                ? resolver.selectListed(GroundTruthReader.readVideoList(testList, input.videos()))
                : split != null ? resolver.selectSplit(split) : resolver.inferSplit();
        subset = actionsFile == null ? subset : subset.retainLabels(AvaCsv.readActions(actionsFile, truthFile));
        return excludedKeyframesFile == null
                ? subset
                : subset.excludeKeyframes(AvaCsv.readKeyframes(excludedKeyframesFile, metadata));
    }

    private void printWarning(String warning) {
        spec.commandLine().getErr().println("fewclicks: " + warning);
    }
}
