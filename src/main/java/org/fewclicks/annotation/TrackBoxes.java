package org.fewclicks.annotation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Tube;
import org.jspecify.annotations.Nullable;

/** The boxes of one track, each with its {@link BoxSource} and a score, which is 1 unless a model gave another. */
public final class TrackBoxes {
    private final Tube tube;
    private final List<BoxSource> sources;
    private final List<Double> scores;

    private TrackBoxes(Tube tube, List<BoxSource> sources, List<Double> scores) {
        this.tube = tube;
        this.sources = sources;
        this.scores = scores;
    }

    /** Boxes that all have the same {@code source}, and the score 1. */
    public static TrackBoxes of(Tube tube, BoxSource source) {
        return new TrackBoxes(
                tube, Collections.nCopies(tube.length(), source), Collections.nCopies(tube.length(), 1.0));
    }

    /** All boxes, whatever their source. */
    public Tube getTube() {
        return tube;
    }

    /** The source of the box at {@code index} of {@link #getTube}. */
    public BoxSource getSource(int index) {
        return sources.get(index);
    }

    /** The score of the box at {@code index} of {@link #getTube}. */
    public double getScore(int index) {
        return scores.get(index);
    }

    public boolean hasSource(BoxSource source) {
        return sources.contains(source);
    }

    public boolean isAllDrawn() {
        return !hasSource(BoxSource.INTERPOLATED) && !hasSource(BoxSource.FILLED);
    }

    /** Whether any score differs from 1. */
    public boolean hasScores() {
        return scores.stream().anyMatch(score -> score != 1);
    }

    /** The boxes whose index satisfies {@code indexFilter}, if any. */
    public Optional<TrackBoxes> filter(IntPredicate indexFilter) {
        Builder builder = new Builder();
        IntStream.range(0, tube.length())
                .filter(indexFilter)
                .forEach(i -> builder.add(tube.frame(i), tube.box(i), getSource(i), getScore(i)));
        return builder.build();
    }

    /** The boxes within {@code frames}, if any. */
    public Optional<TrackBoxes> slice(FrameInterval frames) {
        Builder builder = new Builder();
        int firstIndex = tube.indexOf(frames.first());
        for (int i = firstIndex < 0 ? -firstIndex - 1 : firstIndex;
                i < tube.length() && frames.contains(tube.frame(i));
                i++) {
            builder.add(tube.frame(i), tube.box(i), getSource(i), getScore(i));
        }
        return builder.build();
    }

    public TrackBoxes map(UnaryOperator<Box> transform) {
        return new TrackBoxes(tube.map(transform), sources, scores);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrackBoxes boxes
                && tube.equals(boxes.tube)
                && sources.equals(boxes.sources)
                && scores.equals(boxes.scores);
    }

    @Override
    public int hashCode() {
        return tube.hashCode();
    }

    @Override
    public String toString() {
        return tube + " " + sources + " " + scores;
    }

    /** Collects boxes in ascending order of frame. */
    public static final class Builder {
        private final Tube.Builder tube = new Tube.Builder();
        private final List<BoxSource> sources = new ArrayList<>();
        private final DoubleArrayList scores = new DoubleArrayList();

        public Builder add(int frame, Box box, BoxSource source, double score) {
            tube.add(frame, box);
            sources.add(source);
            scores.add(score);
            return this;
        }

        /** Empty if no box was added. */
        public Optional<TrackBoxes> build() {
            return tube.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new TrackBoxes(tube.build(), List.copyOf(sources), new DoubleArrayList(scores)));
        }
    }
}
