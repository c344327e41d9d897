package org.fewclicks.dataset;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.dataset.demo.DemoClip;

/** Indexes the rendered clips like a {@link DatasetReader}, so that all later stages treat them as ordinary videos. */
final class DemoSet {
    /**
     * Represents the masks and person boxes in the fingerprint, since they are generated on demand. Replace it with any
     * other value when a change to the generator alters them.
     */
    private static final CacheKey GENERATOR_VERSION =
            new CacheKey("4bef881f936632478fac480c0350dc7dcb380f66e5ab167bbb2c064e955b1c46");

    private DemoSet() {}

    static DatasetIndex load(DemoSize size, Cache cache) {
        List<Entry> entries = Parallel.map("Rendering demo set", listClips(size), clip -> createEntry(clip, cache));
        int trainCount = size.listTrainClips().size();
        return new DatasetIndex(entries.subList(0, trainCount), entries.subList(trainCount, entries.size()));
    }

    static LazyResource<List<PersonBox>> createPersonBoxes(DemoSize size) {
        return new LazyResource<>(
                CacheKey.ofCanonical(GENERATOR_VERSION),
                () -> listClips(size).stream()
                        .flatMap(clip -> clip.simulatePersonBoxes().stream())
                        .toList());
    }

    private static List<DemoClip> listClips(DemoSize size) {
        return Stream.concat(size.listTrainClips().stream(), size.listTestClips().stream())
                .toList();
    }

    private static Entry createEntry(DemoClip clip, Cache cache) {
        DemoClip.Rendered rendered = clip.render(cache);
        VideoAnnotations annotations = new VideoAnnotations(
                rendered.file(),
                rendered.boxes(),
                List.of(),
                Optional.of(new LazyResource<>(
                        CacheKey.ofCanonical(GENERATOR_VERSION, clip.getName()), clip::renderMasks)));
        return new Entry(
                clip.getName(),
                rendered.file(),
                clip.getName(),
                annotations.getClasses(),
                List.of(),
                video -> annotations);
    }
}
