package org.fewclicks.annotation;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/** The one rule for names, in every format and across files. */
public final class NameNormalizer {
    /** The label of the marker track that {@code suggest} writes. It is never a class. */
    public static final String MARKER_LABEL = "suggested-frame";

    private NameNormalizer() {}

    /** Unicode NFC, without surrounding whitespace. */
    public static String normalizeLabel(String label) {
        return Normalizer.normalize(label, Normalizer.Form.NFC).strip();
    }

    /** Normalizes labels, resolves video names, removes marker tracks, and joins the parts of each track. */
    static AnnotationSet normalize(AnnotationSet annotations, VideoMetadataProvider provider) {
        UnaryOperator<String> toLabel = memoize(NameNormalizer::normalizeLabel);
        UnaryOperator<String> toVideo = memoize(provider::resolveName);
        UnaryOperator<List<AnnotatedTrack>> normalizeTracks = tracks -> TrackMerger.merge(tracks.stream()
                .map(track -> track.withNames(
                        toVideo.apply(track.video()),
                        toLabel.apply(track.label()),
                        Normalizer.normalize(track.id(), Normalizer.Form.NFC)))
                .filter(track -> !track.label().equals(MARKER_LABEL))
                .toList());
        Map<String, VideoProperties> videos = new LinkedHashMap<>();
        for (String name : annotations.getVideoNames()) {
            VideoProperties properties = annotations.getProperties(name);
            VideoProperties previous = videos.put(toVideo.apply(name), properties);
            if (previous != null && !previous.equals(properties)) {
                throw new BadInputException("video '" + toVideo.apply(name)
                        + "' appears under two names, with different sizes, lengths or units");
            }
        }
        videos.keySet()
                .retainAll(annotations.videos().keySet().stream().map(toVideo).collect(Collectors.toSet()));
        return new AnnotationSet(
                normalizeTracks.apply(annotations.tracks()),
                annotations.detections().stream()
                        .map(detection -> rename(detection, toVideo, toLabel))
                        .filter(detection -> !detection.instance().label().equals(MARKER_LABEL))
                        .toList(),
                normalizeTracks.apply(annotations.rejections()),
                annotations.reviewedRanges().stream()
                        .map(range -> new ReviewedRange(
                                toVideo.apply(range.video()),
                                range.frames(),
                                range.label().map(toLabel),
                                range.status()))
                        .distinct()
                        .toList(),
                annotations.classes().stream()
                        .map(toLabel)
                        .filter(label -> !label.equals(MARKER_LABEL))
                        .distinct()
                        .toList(),
                videos,
                annotations.splits().stream()
                        .map(split -> new AnnotationSet.Split(
                                split.train().stream().map(toVideo).toList(),
                                split.test().stream().map(toVideo).toList()))
                        .toList(),
                annotations.warnings());
    }

    /** Rejects labels that differ only in letter case, which would split one class in two. */
    public static void requireConsistentSpelling(Collection<String> labels) {
        Map<String, String> spellings = new HashMap<>();
        for (String label : labels) {
            if (label.isEmpty()) {
                throw new BadInputException("a label is blank");
            }
            String previous = spellings.put(NameLookup.foldCase(label), label);
            if (previous != null && !previous.equals(label)) {
                throw new BadInputException(
                        "the label '" + label + "' is also spelled '" + previous + "'; spell them alike");
            }
        }
    }

    private static Detection rename(Detection detection, UnaryOperator<String> toVideo, UnaryOperator<String> toLabel) {
        Instance instance = detection.instance();
        String video = toVideo.apply(instance.video());
        String label = toLabel.apply(instance.label());
        return video.equals(instance.video()) && label.equals(instance.label())
                ? detection
                : new Detection(new Instance(video, label, instance.track(), instance.tube()), detection.scores());
    }

    private static UnaryOperator<String> memoize(UnaryOperator<String> function) {
        Map<String, String> results = new HashMap<>();
        return name -> results.computeIfAbsent(name, function);
    }
}
