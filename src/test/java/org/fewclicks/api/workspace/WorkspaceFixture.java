package org.fewclicks.api.workspace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.cache.Cache;
import org.fewclicks.nn.pretrained.PretrainedSource;
import org.fewclicks.video.TestPatterns;

/** A directory with the videos {@code a} and {@code b}, each of 12 frames of 64x48 pixels. */
public record WorkspaceFixture(Path directory) {
    public static WorkspaceFixture create(Path directory) throws IOException {
        Path videos = Files.createDirectory(directory.resolve("videos"));
        Files.copy(
                Files.move(TestPatterns.copyResource("index-last.mp4", videos), videos.resolve("a.mp4")),
                videos.resolve("b.mp4"));
        return new WorkspaceFixture(directory);
    }

    public Path getVideoDirectory() {
        return directory.resolve("videos");
    }

    public Path getLabelFile() {
        return directory.resolve("labels.csv");
    }

    public Workspace open() {
        return open(getLabelFile(), Optional.empty());
    }

    public Workspace open(Path labels, Optional<Path> model) {
        return new Workspace(
                new WorkspaceOptions(getVideoDirectory(), labels, model, PretrainedSource.NONE, TrainOptions.DEFAULT),
                new Cache(directory.resolve("cache")),
                _ -> {});
    }

    /** The frame of each click in the label file. */
    public List<Integer> readClickFrames() {
        return LabelFiles.read(getLabelFile(), VideoMetadataProvider.UNKNOWN).tracks().stream()
                .flatMap(track -> track.getLabeledFrames().stream())
                .toList();
    }
}
