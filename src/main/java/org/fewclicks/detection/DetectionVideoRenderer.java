package org.fewclicks.detection;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.fewclicks.annotation.Event;
import org.fewclicks.base.BundledFont;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.base.Progress;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.IntervalIndex;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoWriter;

/** Writes a copy of a video with its events drawn on the frames. */
public final class DetectionVideoRenderer {
    /** Larger frames are downscaled to this shorter side, in pixels. */
    private static final int MAX_SHORT_SIDE = 720;

    /** RGB by class index, distinguishable with color blindness (Okabe and Ito; Tol). */
    private static final int[] CLASS_COLORS = {
        0x0072B2, 0xD55E00, 0x009E73, 0xE69F00, 0xCC79A7, 0x56B4E9, 0x332288, 0x999933, 0x882255, 0x000000
    };

    private static final Font FONT = BundledFont.REGULAR.deriveFont(12f);
    private static final int CAPTION_HEIGHT = 16;
    private static final BasicStroke STROKE = new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);

    private DetectionVideoRenderer() {}

    /** Throws unless the videos with these names may be written under {@code directory}. */
    public static void checkOutput(OutputGuard guard, Path directory, Collection<String> videoNames) {
        guard.checkRenderings(
                directory,
                videoNames.stream().map(name -> getFile(directory, name)).toList());
    }

    private static Path getFile(Path directory, String videoName) {
        return directory.resolve(videoName + ".mp4");
    }

    /**
     * Draws each event's tube with its class and score.
     *
     * @return the file, which is named as the video
     */
    public static Path write(Path directory, Video video, List<Event> events, List<String> labels) {
        IntervalIndex<Event> index = IntervalIndex.of(events, Event::frames);
        Size size = VideoWriter.limitSize(video.size(), MAX_SHORT_SIDE);
        double scale = (double) size.width() / video.size().width();
        Path file = getFile(directory, video.name());
        BufferedImage image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_3BYTE_BGR);
        byte[] pixels = ((DataBufferByte) image.getRaster().getDataBuffer()).getData();
        VideoWriter.writeRendering(
                file,
                size,
                video.readFrameRate(),
                sink -> video.read(size, (frame, frameIndex) -> {
                    Progress.checkCancelled();
                    System.arraycopy(frame.bgr(), 0, pixels, 0, pixels.length);
                    Graphics2D graphics = image.createGraphics();
                    graphics.setRenderingHint(
                            RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
                    for (Event event : index.findOverlapping(new FrameInterval(frameIndex, frameIndex))) {
                        drawEvent(
                                graphics,
                                event,
                                event.tube()
                                        .orElseThrow()
                                        .interpolateBox(frameIndex)
                                        .scaled(scale, scale),
                                new Color(CLASS_COLORS[labels.indexOf(event.label()) % CLASS_COLORS.length]));
                    }
                    graphics.dispose();
                    sink.accept(new Frame(size, pixels));
                }));
        return file;
    }

    private static void drawEvent(Graphics2D graphics, Event event, Box box, Color color) {
        String text = String.format(Locale.ROOT, " %s %.2f ", event.label(), event.score());
        double top = Math.max(0, box.y1() - CAPTION_HEIGHT);
        graphics.setFont(FONT);
        graphics.setColor(color);
        graphics.setStroke(STROKE);
        graphics.draw(new Rectangle2D.Double(box.x1(), box.y1(), box.width(), box.height()));
        graphics.fill(
                new Rectangle2D.Double(box.x1(), top, graphics.getFontMetrics().stringWidth(text), CAPTION_HEIGHT));
        graphics.setColor(Color.WHITE);
        graphics.drawString(text, (float) box.x1(), (float) top + FONT.getSize2D());
    }
}
