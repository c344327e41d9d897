package org.fewclicks.labeling.propagation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.format.SuggestionWriter.Suggestion;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.dataset.VideoCollection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.video.ShotDetector;
import org.fewclicks.video.Shots;
import org.fewclicks.video.Video;

/** Runs the {@link KeyframeSelector} on a user's videos. */
public record SuggestionPipeline(VideoCollection videoCollection, Cache cache) {
    private record VideoErrorProfile(
            AnnotatedVideo video, KeyframeSelector.PropagationErrorProfile profile, Shots shots) {}

    private record VideoShot(int videoIndex, FrameInterval frames) {}

    /** Returns at most {@code count} frames in total, grouped by video in the order of {@code videos}. */
    public Map<Video, List<Suggestion>> suggestFrames(List<AnnotatedVideo> videos, int count) {
        AnnotationPropagator propagator = new AnnotationPropagator(cache);
        List<VideoErrorProfile> profiles = videoCollection.map(
                "Following motion",
                videos,
                AnnotatedVideo::video,
                annotated -> new VideoErrorProfile(
                        annotated,
                        propagator.computeErrorProfile(annotated),
                        ShotDetector.detectShots(annotated.video(), cache)));
        List<KeyframeSelector.ScoredFrame> selectedFrames = new ArrayList<>();
        List<KeyframeSelector.PropagationErrorProfile> errorProfiles = new ArrayList<>();
        List<VideoShot> shots = new ArrayList<>();
        for (int videoIndex = 0; videoIndex < profiles.size(); videoIndex++) {
            VideoErrorProfile entry = profiles.get(videoIndex);
            NavigableSet<Integer> labeledFrames = new TreeSet<>(entry.profile.labeledFrames());
            // Nothing can be propagated into a time range without a label, so its middle frame comes first.
            for (AnnotatedTrack track : entry.video.tracks()) {
                for (FrameInterval range : track.findUnlabeledRanges()) {
                    int frame = (range.first() + range.last()) / 2;
                    if (selectedFrames.size() < count && labeledFrames.add(frame)) {
                        selectedFrames.add(new KeyframeSelector.ScoredFrame(videoIndex, frame, range.getFrameCount()));
                    }
                }
            }
            // No label is propagated across a cut, so each shot is planned apart.
            KeyframeSelector.PropagationErrorProfile profile =
                    new KeyframeSelector.PropagationErrorProfile(entry.profile.driftRates(), labeledFrames);
            FrameInterval longestShot =
                    Collections.max(entry.shots.intervals(), Comparator.comparingInt(FrameInterval::getFrameCount));
            for (FrameInterval shot : entry.shots.intervals()) {
                shots.add(new VideoShot(videoIndex, shot));
                errorProfiles.add(profile.slice(shot, labeledFrames.isEmpty() && shot.equals(longestShot)));
            }
        }
        if (selectedFrames.size() < count) {
            for (KeyframeSelector.ScoredFrame selected :
                    KeyframeSelector.selectFrames(errorProfiles, count - selectedFrames.size())) {
                VideoShot shot = shots.get(selected.videoIndex());
                selectedFrames.add(new KeyframeSelector.ScoredFrame(
                        shot.videoIndex, shot.frames.first() + selected.frame(), selected.utility()));
            }
        }
        selectedFrames.sort(Comparator.comparingInt(KeyframeSelector.ScoredFrame::videoIndex)
                .thenComparingInt(KeyframeSelector.ScoredFrame::frame));
        Map<Video, List<Suggestion>> suggestions = new LinkedHashMap<>();
        for (KeyframeSelector.ScoredFrame selected : selectedFrames) {
            Video video = profiles.get(selected.videoIndex()).video.video();
            suggestions
                    .computeIfAbsent(video, _ -> new ArrayList<>())
                    .add(new Suggestion(video.name(), selected.frame(), selected.utility()));
        }
        return suggestions;
    }
}
