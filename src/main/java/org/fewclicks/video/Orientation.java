package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avutil.AV_FRAME_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_get_side_data;

import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVFrameSideData;
import org.bytedeco.javacpp.IntPointer;
import org.fewclicks.geometry.Size;

/** The transform from stored to displayed frames: an optional transposition, then optional mirroring of each axis. */
record Orientation(boolean transposed, boolean mirrorsX, boolean mirrorsY) {
    private static final Orientation UPRIGHT = new Orientation(false, false, false);

    /** A display matrix maps (x, y) to (a x + c y, b x + d y). */
    static Orientation of(AVFrame frame) {
        AVFrameSideData sideData = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
        if (sideData == null) {
            return UPRIGHT;
        }
        IntPointer matrix = new IntPointer(sideData.data());
        int a = matrix.get(0);
        int b = matrix.get(1);
        int c = matrix.get(3);
        int d = matrix.get(4);
        return Math.abs(b) > Math.abs(a) ? new Orientation(true, c < 0, b < 0) : new Orientation(false, a < 0, d < 0);
    }

    /** Converts a stored size to the displayed size, or the reverse. */
    Size apply(Size size) {
        return transposed ? new Size(/* width= */ size.height(), /* height= */ size.width()) : size;
    }

    Frame apply(Frame stored) {
        if (equals(UPRIGHT)) {
            return stored;
        }
        Size displaySize = apply(stored.size());
        byte[] bgr = new byte[stored.bgr().length];
        for (int y = 0; y < displaySize.height(); y++) {
            int row = mirrorsY ? displaySize.height() - 1 - y : y;
            for (int x = 0; x < displaySize.width(); x++) {
                int column = mirrorsX ? displaySize.width() - 1 - x : x;
                int sourceIndex = transposed ? column * displaySize.height() + row : row * displaySize.width() + column;
                System.arraycopy(stored.bgr(), 3 * sourceIndex, bgr, 3 * (y * displaySize.width() + x), 3);
            }
        }
        return new Frame(displaySize, bgr);
    }
}
