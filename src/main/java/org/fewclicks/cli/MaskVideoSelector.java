package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.fewclicks.annotation.format.GroundTruthReader;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.fewclicks.dataset.MaskFiles;

/** Chooses the videos that {@code evaluate --masks} scores, since a directory of true masks often holds the training videos too. */
final class MaskVideoSelector {
    private MaskVideoSelector() {}

    /** @param split the value of {@code --split} */
    static SortedSet<String> selectVideos(
            Path truthDirectory, Path masksDirectory, Optional<String> split, Optional<Path> testList) {
        SortedSet<String> videos = MaskFiles.listVideos(truthDirectory);
        SortedSet<String> predicted = MaskFiles.listVideos(masksDirectory);
        if (videos.isEmpty() || predicted.isEmpty()) {
            throw new BadInputException(
                    videos.isEmpty() ? truthDirectory : masksDirectory,
                    "has no subdirectory with PNG files; it needs one for each video");
        }
        if (Collections.disjoint(videos, predicted)) {
            throw new BadInputException(
                    masksDirectory,
                    "shares no video with the truth: it has '" + predicted.first() + "', and the truth has '"
                            + NameLookup.findNearest(predicted.first(), videos).orElse("") + "'");
        }
        if (testList.isPresent()) {
            SortedSet<String> listed = new TreeSet<>(GroundTruthReader.readVideoList(testList.get(), videos));
            listed.stream().filter(name -> !videos.contains(name)).findFirst().ifPresent(name -> {
                throw new BadInputException(testList.get(), NameLookup.formatUnknownNameMessage("video", name, videos));
            });
            return listed;
        }
        List<String> missing =
                videos.stream().filter(video -> !predicted.contains(video)).toList();
        if (split.isEmpty() && !missing.isEmpty()) {
            throw new BadInputException(
                    masksDirectory,
                    "has no masks for " + missing.size() + " of the truth's " + videos.size()
                            + " videos, such as '" + missing.getFirst()
                            + "'. Name the test videos with --test-list FILE, exclude these"
                            + " with --split detected, or count them as missed with --split all");
        }
        switch (split.orElse("all").strip().toLowerCase(Locale.ROOT)) {
            case "all" -> {}
            case "detected" -> videos.retainAll(predicted);
            default ->
                throw new BadInputException(
                        "with --masks, --split must be all or detected, not '" + split.orElseThrow() + "'");
        }
        return videos;
    }
}
