package org.fewclicks.report.figure;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.experiment.VisualizationSpec;
import org.fewclicks.experiment.VisualizationSpec.FramePanel;
import org.fewclicks.experiment.VisualizationSpec.Overlay;
import org.fewclicks.experiment.VisualizationSpec.Timeline;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a study's {@link VisualizationSpec}: frames under their overlays, and timelines. */
final class VisualizationRenderer {
    private static final int WIDTH = 960;
    private static final int GAP = 6;
    private static final int MAX_FRAME_WIDTH = 320;
    private static final int MIN_FRAME_WIDTH = 110;
    private static final int CURVES_HEIGHT = 150;
    private static final int LANE_HEIGHT = 18;
    private static final int LANE_LABEL_WIDTH = 96;
    private static final double POINT_RADIUS = 4;
    private static final Color YELLOW = new Color(0xF0E442);
    private static final BasicStroke HALO = new BasicStroke(3.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);

    private final VisualizationSpec picture;
    private final DisplayNames displayNames;
    private final Legend legend;
    private final ColorPalette palette;
    private final int frameWidth;
    private final Map<Video, Map<Integer, Frame>> frames = new HashMap<>();

    VisualizationRenderer(VisualizationSpec picture, DisplayNames displayNames, Legend legend) {
        this.picture = picture;
        this.displayNames = displayNames;
        this.legend = legend;
        palette = new ColorPalette(streamPanels()
                .flatMap(VisualizationRenderer::streamLegendNames)
                .map(List::of)
                .toList());
        int columnCount =
                picture.rows().stream().mapToInt(row -> row.panels().size()).reduce(1, Math::max);
        frameWidth = Math.clamp((WIDTH + GAP) / columnCount - GAP, MIN_FRAME_WIDTH, MAX_FRAME_WIDTH);
        streamPanels()
                .flatMap(panel -> panel instanceof FramePanel framePanel ? Stream.of(framePanel) : Stream.empty())
                .collect(groupingBy(FramePanel::video, mapping(FramePanel::frameIndex, toList())))
                .forEach((video, frameIndices) -> frames.put(
                        video, video.readFrames(new Size(2 * frameWidth, 2 * getFrameHeight(video)), frameIndices)));
    }

    boolean showsFrames() {
        return !frames.isEmpty();
    }

    Drawable toDrawable() {
        return Drawable.createColumn(
                picture.rows().stream().map(this::renderRow).toList(), 2 * GAP);
    }

    private Drawable renderRow(VisualizationSpec.Row row) {
        Drawable panels = Drawable.createFlowLayout(
                row.panels().stream().map(this::renderPanel).toList(), WIDTH, GAP, GAP);
        return Drawable.createColumn(
                List.of(
                        Drawable.createText(
                                row.caption(),
                                ChartStyle.BODY,
                                ChartStyle.TEXT,
                                Math.max(panels.width(), MAX_FRAME_WIDTH)),
                        panels),
                2);
    }

    private Drawable renderPanel(VisualizationSpec.VisualizationPanel panel) {
        return switch (panel) {
            case FramePanel framePanel ->
                Drawable.createColumn(
                        List.of(
                                renderFrame(framePanel),
                                Drawable.createText(
                                        framePanel.caption(), ChartStyle.SMALL, ChartStyle.MUTED, frameWidth)),
                        1);
            case Timeline timeline -> renderTimeline(timeline);
        };
    }

    private Drawable renderFrame(FramePanel framePanel) {
        Frame frame = Objects.requireNonNull(
                Objects.requireNonNull(frames.get(framePanel.video())).get(framePanel.frameIndex()));
        BufferedImage image =
                new BufferedImage(frame.size().width(), frame.size().height(), BufferedImage.TYPE_3BYTE_BGR);
        System.arraycopy(
                frame.bgr(), 0, ((DataBufferByte) image.getRaster().getDataBuffer()).getData(), 0, frame.bgr().length);
        for (Overlay overlay : framePanel.overlays()) {
            legend.addPatch(displayNames.format(overlay.legend()), getColor(overlay.legend()));
        }
        int height = getFrameHeight(framePanel.video());
        double scale = frameWidth / (double) framePanel.video().size().width();
        return new Drawable(frameWidth, height, graphics -> {
            graphics.drawImage(image, 0, 0, frameWidth, height, null);
            graphics.clipRect(0, 0, frameWidth, height);
            framePanel.overlays().forEach(overlay -> paint(graphics, overlay, scale));
        });
    }

    /** Draws a white halo first, so that every color is visible on any footage. */
    private void paint(Graphics2D graphics, Overlay overlay, double scale) {
        Shape shape = toShape(overlay, scale);
        graphics.setColor(ChartStyle.withAlpha(Color.WHITE, 200));
        graphics.setStroke(HALO);
        graphics.draw(shape);
        graphics.setColor(getColor(overlay.legend()));
        graphics.setStroke(ChartStyle.SOLID);
        graphics.draw(shape);
        if (overlay instanceof VisualizationSpec.PointOverlay) {
            graphics.fill(shape);
        }
    }

    private static Shape toShape(Overlay overlay, double scale) {
        return switch (overlay) {
            case VisualizationSpec.Outline outline -> {
                Box box = outline.box().scaled(scale, scale);
                yield new Rectangle2D.Double(box.x1(), box.y1(), box.x2() - box.x1(), box.y2() - box.y1());
            }
            case VisualizationSpec.PointOverlay point ->
                new Ellipse2D.Double(
                        scale * point.point().x() - POINT_RADIUS,
                        scale * point.point().y() - POINT_RADIUS,
                        2 * POINT_RADIUS,
                        2 * POINT_RADIUS);
            case VisualizationSpec.PolylineOverlay polyline -> toPath(polyline, scale);
        };
    }

    private static Shape toPath(VisualizationSpec.PolylineOverlay polyline, double scale) {
        Path2D path = new Path2D.Double();
        polyline.points().forEach(point -> {
            if (path.getCurrentPoint() == null) {
                path.moveTo(scale * point.x(), scale * point.y());
            }
            path.lineTo(scale * point.x(), scale * point.y());
        });
        return path;
    }

    private Drawable renderTimeline(Timeline timeline) {
        XAxis axis = XAxis.createWithRoundTicks("Frame", List.of(0.0, timeline.frameCount() - 1.0), false);
        Plot plot = new Plot(timeline.caption(), axis, "");
        plot.setLeftMargin(LANE_LABEL_WIDTH);
        plot.addLine(
                new double[] {axis.minPosition(), axis.maxPosition()},
                new double[2],
                ChartStyle.GRID,
                ChartStyle.THIN,
                SeriesMarkers.NONE);
        for (VisualizationSpec.Curve curve : timeline.curves()) {
            double[] y = curve.values().stream().mapToDouble(value -> value).toArray();
            plot.addLine(
                    IntStream.range(0, y.length).asDoubleStream().toArray(),
                    y,
                    getColor(curve.legend()),
                    ChartStyle.SOLID,
                    SeriesMarkers.NONE);
            legend.addLine(
                    displayNames.format(curve.legend()),
                    getColor(curve.legend()),
                    ChartStyle.SOLID,
                    SeriesMarkers.NONE);
        }
        Stream<Drawable> lanes = timeline.markers().stream()
                .map(markers -> new Drawable(WIDTH, LANE_HEIGHT, graphics -> {
                    ChartStyle.drawText(
                            graphics,
                            List.of(displayNames.format(markers.legend())),
                            ChartStyle.SMALL,
                            ChartStyle.TEXT,
                            plot.toScreenX(axis.minPosition()) - 2 * GAP,
                            1,
                            1);
                    if (markers.frameIndices().isEmpty()) {
                        ChartStyle.drawText(
                                graphics,
                                List.of("No frame of this video was selected"),
                                ChartStyle.SMALL,
                                ChartStyle.MUTED,
                                plot.toScreenX(axis.minPosition()),
                                1,
                                0);
                        return;
                    }
                    graphics.setColor(ChartStyle.GRID);
                    graphics.draw(new Line2D.Double(
                            plot.toScreenX(axis.minPosition()),
                            LANE_HEIGHT / 2.0,
                            plot.toScreenX(axis.maxPosition()),
                            LANE_HEIGHT / 2.0));
                    graphics.setColor(getColor(markers.legend()));
                    markers.frameIndices()
                            .forEach(frame -> graphics.fill(
                                    new Rectangle2D.Double(plot.toScreenX(frame) - 2.5, 2, 5, LANE_HEIGHT - 4)));
                }));
        return Drawable.createColumn(
                Stream.concat(Stream.of(plot.toDrawable(WIDTH, CURVES_HEIGHT)), lanes)
                        .toList(),
                0);
    }

    private int getFrameHeight(Video video) {
        return Math.max(1, frameWidth * video.size().height() / video.size().width());
    }

    /** Replaces black, which is hard to see on video frames, with the palette's yellow. */
    private Color getColor(String name) {
        Color color = palette.getColor(List.of(name));
        return color.equals(Color.BLACK) && showsFrames() ? YELLOW : color;
    }

    private Stream<VisualizationSpec.VisualizationPanel> streamPanels() {
        return picture.rows().stream().flatMap(row -> row.panels().stream());
    }

    private static Stream<String> streamLegendNames(VisualizationSpec.VisualizationPanel panel) {
        return panel instanceof Timeline timeline
                ? Stream.concat(
                        timeline.markers().stream().map(VisualizationSpec.FrameMarkers::legend),
                        timeline.curves().stream().map(VisualizationSpec.Curve::legend))
                : ((FramePanel) panel).overlays().stream().map(Overlay::legend);
    }
}
