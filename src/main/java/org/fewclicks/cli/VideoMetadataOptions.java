package org.fewclicks.cli;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.Size;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that supply the video metadata that a label file lacks. */
final class VideoMetadataOptions {
    private static final Pattern SIZE_PATTERN = Pattern.compile("([1-9]\\d{0,3})[xX×]([1-9]\\d{0,3})");

    @Option(
            names = "--videos",
            paramLabel = "DIR",
            description = "The videos, for their names, sizes and lengths. Label Studio's files need this or --size.")
    private @Nullable Path videoDirectory;

    @Option(names = "--size", paramLabel = "WxH", description = "The frame size of every video, such as 1920x1080.")
    private @Nullable String size;

    VideoMetadataProvider createMetadataProvider() {
        if (size == null) {
            return videoDirectory == null
                    ? VideoMetadataProvider.UNKNOWN
                    : new VideoDirectory(videoDirectory, Cache.from(System.getenv()));
        }
        if (videoDirectory != null) {
            throw new BadInputException("give --videos or --size, not both");
        }
        Matcher matcher = SIZE_PATTERN.matcher(size);
        if (!matcher.matches()) {
            throw new BadInputException("--size must be WIDTHxHEIGHT, such as 1920x1080, not '" + size + "'");
        }
        return VideoMetadataProvider.ofSize(
                new Size(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2))));
    }
}
