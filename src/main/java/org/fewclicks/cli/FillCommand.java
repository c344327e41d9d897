package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.Preconditions;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.labeling.propagation.AnnotationPropagator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "fill", description = "Turn sparse boxes or points into a box on every frame.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class FillCommand implements Runnable {
    @Mixin
    private VideosOption videosOption;

    @Option(names = "--labels", paramLabel = "FILE", required = true, description = "Boxes or points. May be repeated.")
    private List<Path> labelFiles;

    @Option(names = "--out", paramLabel = "FILE", required = true, description = "The CSV file to write.")
    private Path output;

    @Option(
            names = "--reach",
            paramLabel = "FRAMES",
            description = "How far a track goes on beyond its first and last label (default: to the ends of its shot).")
    private @Nullable Integer maxExtrapolation;

    @Override
    public void run() {
        OptionalInt maxExtrapolationFrames =
                maxExtrapolation == null ? OptionalInt.empty() : OptionalInt.of(maxExtrapolation);
        maxExtrapolationFrames.ifPresent(frames -> Preconditions.checkRange("--reach", frames, 0, Integer.MAX_VALUE));
        VideoCollection collection = videosOption.listVideos();
        collection.createOutputGuard(labelFiles).checkFile(output, FileKind.FILLED_BOXES);
        VideosOption.requireCsv(output);
        AnnotationPropagator propagator = new AnnotationPropagator(videosOption.getCache(), maxExtrapolationFrames);
        List<AnnotatedVideo> videos = collection.openLabeled(labelFiles);
        videos.forEach(video -> video.tracks().forEach(AnnotationPropagator::requireLabelInEachRange));
        List<AnnotatedTrack> filled =
                collection.map("Filling", videos, AnnotatedVideo::video, propagator::fillTracks).stream()
                        .flatMap(List::stream)
                        .toList();
        CsvFiles.writeFilled(output, AnnotatedVideo.toAnnotationSet(videos).withTracks(filled));
        long boxCount = filled.stream()
                .mapToLong(track -> track.boxes().orElseThrow().getTube().length())
                .sum();
        videosOption.printMessage("wrote " + boxCount + " boxes to " + output);
        collection.throwIfAnyUnreadable();
    }
}
