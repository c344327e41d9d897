package org.fewclicks.api.workspace;

import java.util.List;
import java.util.Optional;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.TrackBoxes;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;

/** The labels of one video. Each entry has the id by which a {@link LabelEdit} refers to it. */
public record VideoLabels(List<Entry> instances, List<Entry> rejections, List<MarkedRange> marks) {
    /**
     * An instance or a rejection.
     *
     * @param boxes the drawn boxes of an instance, or all boxes of a rejection
     * @param extent empty if the start and the end are unknown
     * @param isNew whether the current model was trained without it
     */
    public record Entry(
            String id,
            String label,
            List<FramePoint> points,
            List<FrameBox> boxes,
            List<FrameInterval> extent,
            boolean isNew) {
        private static Entry of(
                AnnotatedTrack track, Optional<Tube> boxes, Optional<List<AnnotatedTrack>> trainedTracks) {
            return new Entry(
                    LabelEditor.computeId(track),
                    track.label(),
                    track.points(),
                    boxes.map(FrameBox::listAll).orElse(List.of()),
                    track.getKnownExtent(),
                    trainedTracks.map(tracks -> !tracks.contains(track)).orElse(false));
        }
    }

    /** As {@link ReviewedRange}. */
    public record MarkedRange(
            String id, Optional<FrameInterval> frames, Optional<String> label, ReviewedRange.Status status) {}

    /** @param trainedLabels those of the current model, if they are known */
    static VideoLabels of(AnnotationSet annotations, String video, Optional<AnnotationSet> trainedLabels) {
        AnnotationSet own = annotations.retainVideos(video::equals);
        return new VideoLabels(
                own.tracks().stream()
                        .map(track -> Entry.of(track, track.getDrawnBoxes(), trainedLabels.map(AnnotationSet::tracks)))
                        .toList(),
                own.rejections().stream()
                        .map(track -> Entry.of(
                                track,
                                track.boxes().map(TrackBoxes::getTube),
                                trainedLabels.map(AnnotationSet::rejections)))
                        .toList(),
                own.reviewedRanges().stream()
                        .map(range -> new MarkedRange(
                                LabelEditor.computeId(range), range.frames(), range.label(), range.status()))
                        .toList());
    }
}
