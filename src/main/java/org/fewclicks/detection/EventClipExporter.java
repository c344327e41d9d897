package org.fewclicks.detection;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.annotation.Event;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.FileLedger;
import org.fewclicks.video.ClipWriter;
import org.fewclicks.video.Video;

/** Writes each event as {@code DIRECTORY/VIDEO/FIRST-LAST-LABEL.mp4}, unless an earlier run has written that clip. */
public record EventClipExporter(Path directory, OutputGuard guard, Cache cache) {
    private static final String STAGE = "event-clips";
    private static final int MAX_LABEL_LENGTH = 40;

    /** Returns the files. Simultaneous events of one class share a clip. */
    public List<Path> writeClips(Video video, List<Event> events) {
        List<ClipWriter.Clip> clips = events.stream()
                .map(event -> new ClipWriter.Clip(event.frames(), getFile(event)))
                .distinct()
                .toList();
        List<Path> files = clips.stream().map(ClipWriter.Clip::file).toList();
        guard.checkRenderings(directory, files);
        Function<ClipWriter.Clip, CacheKey> key = clip -> CacheKey.of(ClipWriter.class, video.key(), clip.frames());
        FileLedger ledger = new FileLedger(cache, STAGE);
        ClipWriter.writeClips(
                video,
                clips.stream()
                        .filter(clip -> !ledger.isIntact(key.apply(clip), clip.file()))
                        .toList(),
                clip -> ledger.recordFile(key.apply(clip), clip.file()));
        return files;
    }

    /** A label is the user's text, so only its letters and digits enter the path. */
    private Path getFile(Event event) {
        String label = StringUtils.truncate(
                event.label().replaceAll("[^\\p{L}\\p{N}-]+|[^\\x00-\\uFFFF]", "_"), MAX_LABEL_LENGTH);
        return directory
                .resolve(event.video())
                .resolve(String.format(
                        Locale.ROOT,
                        "%06d-%06d-%s.mp4",
                        event.frames().first(),
                        event.frames().last(),
                        label));
    }
}
