package org.fewclicks.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.VideoFrame;
import org.fewclicks.annotation.format.SuggestionWriter;
import org.fewclicks.annotation.format.SuggestionWriter.Suggestion;
import org.fewclicks.api.DetectionResult;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.api.TrainedModel;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ConsoleProgressListener;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.FrameExporter;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.labeling.propagation.AnnotationBudget;
import org.fewclicks.labeling.propagation.SuggestionPipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "suggest", description = "Choose the frames to label next, or the events to review.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class SuggestCommand implements Runnable {
    @Mixin
    private VideosOption videosOption;

    @Option(names = "--labels", paramLabel = "FILE", description = "The boxes or points so far. May be repeated.")
    private List<Path> labelFiles = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "N",
            required = true,
            description = "How many new frames or events: a number, or a percentage of all frames such as 3%%.")
    private String budget;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            required = true,
            description = "A list (.csv), a CVAT task (.xml) or Label Studio tasks (.json).")
    private Path output;

    @Option(names = "--images", paramLabel = "DIR", description = "Also save the frames as DIR/VIDEO/FRAME.jpg.")
    private @Nullable Path images;

    @Option(
            names = "--model",
            paramLabel = "FILE",
            description =
                    "List the events and frames that this model would learn most from, as the review queue of 'label' does.")
    private @Nullable Path modelFile;

    @Option(
            names = "--persons",
            paramLabel = "FILE",
            description = "Person boxes, for a --model that was trained with them.")
    private @Nullable Path personsFile;

    @Mixin
    private PretrainedOption pretrained;

    @Override
    public void run() {
        if (personsFile != null && modelFile == null) {
            throw new BadInputException("--persons needs --model");
        }
        AnnotationBudget parsedBudget = AnnotationBudget.parse(budget);
        VideoCollection collection = videosOption.listVideos();
        OutputGuard guard = collection.createOutputGuard(Stream.concat(
                        labelFiles.stream(), Stream.of(modelFile, personsFile).filter(Objects::nonNull))
                .toList());
        guard.checkFile(output, FileKind.SUGGESTIONS);
        Optional<Path> imageDirectory = Optional.ofNullable(images);
        imageDirectory.ifPresent(directory -> FrameExporter.checkOutput(
                guard, directory, collection.getMetadataProvider().getNames()));
        SuggestionWriter writer =
                new SuggestionWriter(collection.getMetadataProvider(), labelFiles, collection::readAnnotations);
        writer.checkOutput(output);

        List<AnnotatedVideo> videos = collection.openAll(labelFiles);
        long frameCount =
                videos.stream().mapToLong(video -> video.video().frameCount()).sum();
        int requestedCount = parsedBudget.toFrameCount(frameCount);
        if (requestedCount == 0) {
            throw new BadInputException("--budget " + budget + " of " + frameCount + " frames is less than one frame");
        }
        List<VideoFrame> frames;
        List<String> warnings;
        if (modelFile == null) {
            List<Suggestion> suggestions = new SuggestionPipeline(collection, videosOption.getCache())
                    .suggestFrames(videos, requestedCount).values().stream()
                            .flatMap(List::stream)
                            .toList();
            warnings = guard.writeAll(() -> writer.write(output, suggestions));
            frames = suggestions.stream()
                    .map(suggestion -> new VideoFrame(suggestion.video(), suggestion.frame()))
                    .toList();
        } else {
            List<ReviewItem> queue = createQueue(modelFile, collection, videos, requestedCount);
            warnings = guard.writeAll(() -> writer.writeQueue(output, queue));
            frames = queue.stream()
                    .map(item -> new VideoFrame(item.video(), item.frames().getMiddleFrame()))
                    .toList();
        }
        imageDirectory.ifPresent(directory -> saveFrames(collection, videos, frames, directory));
        videosOption.printMessage("wrote " + frames.size()
                + (modelFile == null ? " of " + frameCount + " frames" : " events and frames to review")
                + (Files.exists(output) ? " to " + output : "")
                + (frames.size() < requestedCount ? "; no others lack a label" : ""));
        warnings.forEach(videosOption::printMessage);
        collection.throwIfAnyUnreadable();
    }

    private List<ReviewItem> createQueue(
            Path file, VideoCollection collection, List<AnnotatedVideo> videos, int maxCount) {
        Fewclicks api = videosOption.createApi().withPretrained(pretrained.getSource());
        TrainedModel model = api.readModel(file);
        IncrementalTrainer trainer = api.createIncrementalTrainer(
                collection, personsFile == null ? TrainOptions.DEFAULT : TrainOptions.DEFAULT.withPersons(personsFile));
        DetectionResult result = trainer.findEvents(
                model, videos.stream().map(AnnotatedVideo::video).toList(), new ConsoleProgressListener());
        return trainer.suggestReviews(model, result, videos, maxCount);
    }

    private static void saveFrames(
            VideoCollection collection, List<AnnotatedVideo> videos, List<VideoFrame> frames, Path directory) {
        Map<String, Set<Integer>> framesByVideo = frames.stream()
                .collect(Collectors.groupingBy(
                        VideoFrame::video, Collectors.mapping(VideoFrame::frame, Collectors.toSet())));
        collection.map(
                "Saving frames",
                videos.stream()
                        .map(AnnotatedVideo::video)
                        .filter(video -> framesByVideo.containsKey(video.name()))
                        .toList(),
                video -> video,
                video -> {
                    FrameExporter.write(video, framesByVideo.getOrDefault(video.name(), Set.of()), directory);
                    return video;
                });
    }
}
