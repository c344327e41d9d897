package org.fewclicks.experiment;

import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.video.Video;

/**
 * A qualitative figure of a study's output, as rows of panels, which {@code report} renders. Each legend name maps to one color in all figures, so use a method's setting value: {@code box}, {@code apu}.
 *
 * @param sampleSelectionRule how the examples were picked, in a sentence that is printed with the picture
 */
public record VisualizationSpec(String sampleSelectionRule, List<Row> rows) {
    /** Panels side by side, under a caption that may be empty. */
    public record Row(String caption, List<VisualizationPanel> panels) {}

    /** One part of a row, with a caption that may be empty. */
    public sealed interface VisualizationPanel {
        String caption();
    }

    /** A video frame, counted from 0, under overlays in the pixels of {@link Video#size()}. */
    public record FramePanel(String caption, Video video, int frameIndex, List<Overlay> overlays)
            implements VisualizationPanel {}

    /** Curves over a video's frames, and below them a lane of marked frames per series. It is as wide as the picture. */
    public record Timeline(String caption, int frameCount, List<Curve> curves, List<FrameMarkers> markers)
            implements VisualizationPanel {}

    /** One value per frame. Curves share one axis; NaN leaves a gap. */
    public record Curve(String legend, List<Double> values) {}

    public record FrameMarkers(String legend, List<Integer> frameIndices) {}

    /** Something drawn on a frame, in the colour of its legend name. */
    public sealed interface Overlay {
        String legend();
    }

    public record Outline(String legend, Box box) implements Overlay {}

    public record PointOverlay(String legend, Point point) implements Overlay {}

    /** A line through points, such as a pseudo-point's path over time. */
    public record PolylineOverlay(String legend, List<Point> points) implements Overlay {}
}
