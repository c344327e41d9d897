package org.fewclicks.dataset;

import java.nio.file.Path;
import java.util.List;
import org.fewclicks.annotation.format.CsvTables;
import org.fewclicks.video.Video;

/** Writes a list of videos for another program to open. */
public final class VideoListWriter {
    private static final List<String> COLUMNS = List.of("video", "path", "video_width", "video_height", "video_frames");

    private VideoListWriter() {}

    /** Paths are absolute, and lead to a video file or a directory of frames. */
    public static void write(Path file, List<Video> videos) {
        CsvTables.write(
                file,
                COLUMNS,
                videos.stream()
                        .map(video -> List.<Object>of(
                                video.name(),
                                video.path().toAbsolutePath(),
                                video.size().width(),
                                video.size().height(),
                                video.frameCount()))
                        .toList());
    }
}
