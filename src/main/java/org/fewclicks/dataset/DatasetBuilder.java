package org.fewclicks.dataset;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.dataset.DatasetIndex.Entry;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;
import org.fewclicks.video.Video;

/** Builds a {@link Dataset} from a {@link DatasetIndex}: opens and validates the videos, and computes the fingerprint. */
final class DatasetBuilder {
    private record LoadedSample(Video video, String source, VideoAnnotations annotations, CacheKey key) {
        Sample toSample() {
            return new Sample(video, annotations.boxes(), annotations.points(), source);
        }

        /** The classes of its annotations, in alphabetical order. */
        List<String> getClasses() {
            return annotations.getClasses();
        }
    }

    private DatasetBuilder() {}

    static Dataset build(
            Datasets.Identity identity,
            DatasetIndex index,
            Optional<LazyResource<List<PersonBox>>> persons,
            Optional<ProposalFiles> proposals,
            EvaluationSplit evaluationSplit,
            Cache cache) {
        List<Entry> entries = index.getEntries();
        List<LoadedSample> samples = Parallel.map(
                "Opening videos",
                evaluationSplit == EvaluationSplit.TEST ? entries : index.train(),
                entry -> open(entry, index, cache));
        List<LoadedSample> train = samples.subList(0, index.train().size());
        List<LoadedSample> test = samples.subList(train.size(), samples.size());
        if (evaluationSplit == EvaluationSplit.VALIDATION) {
            Set<String> validationSources = StratifiedGroupSplitter.selectValidationSources(
                    samples,
                    LoadedSample::source,
                    LoadedSample::getClasses,
                    StratifiedGroupSplitter.VALIDATION_FRACTION);
            train = samples.stream()
                    .filter(loaded -> !validationSources.contains(loaded.source()))
                    .toList();
            test = samples.stream()
                    .filter(loaded -> validationSources.contains(loaded.source()))
                    .toList();
        }
        if (train.isEmpty() || test.isEmpty()) {
            throw new BadInputException(
                    identity.title() + " has no videos to " + (train.isEmpty() ? "train" : "score") + " on");
        }
        List<Video> videos = samples.stream().map(LoadedSample::video).toList();
        return new Dataset(
                identity.id(),
                identity.title(),
                identity.synthetic(),
                CacheKey.ofCanonical(
                        listKeys(train),
                        listKeys(test),
                        persons.map(LazyResource::key),
                        proposals.map(files -> files.computeKeys(videos))),
                samples.stream()
                        .flatMap(loaded -> loaded.getClasses().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                train.stream().map(LoadedSample::toSample).toList(),
                test.stream().map(LoadedSample::toSample).toList(),
                createMaskReader(samples),
                persons.map(boxes -> new PrecomputedPersonDetections(boxes, videos)),
                proposals);
    }

    private static LoadedSample open(Entry entry, DatasetIndex index, Cache cache) {
        Video video = Video.open(entry.name(), entry.path(), index.timing(), index.grid(), cache);
        VideoAnnotations annotations = entry.annotationReader().apply(video);
        AnnotationValidator.check(annotations, video);
        CacheKey key = CacheKey.ofCanonical(
                video.name(),
                video.key(),
                annotations.boxes(),
                annotations.points(),
                annotations.masks().map(LazyResource::key));
        return new LoadedSample(video, entry.source(), annotations, key);
    }

    private static List<CacheKey> listKeys(List<LoadedSample> samples) {
        return samples.stream().map(LoadedSample::key).toList();
    }

    private static Optional<Function<Video, List<MaskInstance>>> createMaskReader(List<LoadedSample> samples) {
        Map<String, LazyResource<List<MaskInstance>>> byVideo = new HashMap<>();
        samples.forEach(loaded -> loaded.annotations()
                .masks()
                .ifPresent(masks -> byVideo.put(loaded.video().name(), masks)));
        if (byVideo.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(video -> {
            LazyResource<List<MaskInstance>> masks = byVideo.get(video.name());
            return masks == null ? List.of() : masks.reader().get();
        });
    }
}
