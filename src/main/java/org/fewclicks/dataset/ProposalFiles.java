package org.fewclicks.dataset;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.format.AptFile;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Video;

/** Proposals that came with a data set: a file in APT's format for each video, in its {@code proposals} directory. */
public record ProposalFiles(Path directory) {
    /** An arbitrary constant, on which the stored fingerprints of data sets with proposals depend. */
    private static final CacheKey FINGERPRINT_SALT =
            new CacheKey("4e854d5adbd6cf2755523e38e2f644e61b1bbf08d116e92bde5f70c386bf67d1");

    static Optional<ProposalFiles> findIn(Path root) {
        return Optional.of(root.resolve("proposals")).filter(Files::isDirectory).map(ProposalFiles::new);
    }

    /** Clips tubes to the video's frames and borders, which APT's margin and its own decoder may overshoot. */
    public List<Tube> readTubes(Video video) {
        return AptFile.readTubes(AptFile.findFile(directory, video.name())).stream()
                .flatMap(tube -> clipToVideo(tube, video).stream())
                .toList();
    }

    public CacheKey computeKey(Video video) {
        return CacheKey.of(ProposalFiles.class, hashFile(video));
    }

    /** The files' part of the data set's fingerprint. Unlike {@link #computeKey}, it does not depend on the code. */
    List<CacheKey> computeKeys(List<Video> videos) {
        return Parallel.map(videos, video -> CacheKey.ofCanonical(FINGERPRINT_SALT, hashFile(video)));
    }

    private CacheKey hashFile(Video video) {
        return CacheKey.ofFile(AptFile.findFile(directory, video.name()));
    }

    private static Optional<Tube> clipToVideo(Tube tube, Video video) {
        Tube.Builder kept = new Tube.Builder();
        for (int i = 0; i < tube.length() && tube.frame(i) < video.frameCount(); i++) {
            Box box = tube.box(i);
            if (box.intersection(video.size().toBox()) > 0) {
                kept.add(
                        tube.frame(i),
                        new Box(
                                Math.max(0, box.x1()),
                                Math.max(0, box.y1()),
                                Math.min(video.size().width(), box.x2()),
                                Math.min(video.size().height(), box.y2())));
            }
        }
        return kept.isEmpty() ? Optional.empty() : Optional.of(kept.build());
    }
}
