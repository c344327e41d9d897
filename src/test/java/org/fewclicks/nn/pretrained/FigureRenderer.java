package org.fewclicks.nn.pretrained;

import java.awt.geom.Line2D;
import java.util.SplittableRandom;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;

/** The input of the golden files of the pretrained networks. */
final class FigureRenderer {
    /** Capsules, back to front: x1, y1, x2, y2, radius and RGB color. */
    private static final int[][] FIGURE = {
        {92, 108, 78, 172, 7, 0x203060},
        {100, 108, 116, 172, 7, 0x203060},
        {86, 58, 66, 100, 5, 0xd8a080},
        {106, 58, 136, 82, 5, 0xd8a080},
        {96, 62, 96, 98, 15, 0xc02828},
        {96, 28, 96, 32, 11, 0x402818},
        {97, 33, 97, 37, 9, 0xd8a080},
        {190, 160, 191, 160, 12, 0xf0f0f0},
    };

    private FigureRenderer() {}

    /** A figure and a ball on grass, under a sky, with seeded noise. */
    static Frame renderFrame(Size size) {
        SplittableRandom random = new SplittableRandom(1);
        byte[] bgr = new byte[3 * size.area()];
        for (int pixel = 0; pixel < size.area(); pixel++) {
            int x = pixel % size.width();
            int y = pixel / size.width();
            int rgb = y < 120 ? 0x90b8e0 : 0x488838;
            for (int[] capsule : FIGURE) {
                if (Line2D.ptSegDist(capsule[0], capsule[1], capsule[2], capsule[3], x, y) < capsule[4]) {
                    rgb = capsule[5];
                }
            }
            for (int channel = 0; channel < 3; channel++) {
                bgr[3 * pixel + channel] = (byte) (((rgb >> (8 * channel)) & 0xff) + random.nextInt(12));
            }
        }
        return new Frame(size, bgr);
    }
}
