package org.fewclicks.flow;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.geometry.Size;
import org.fewclicks.kernel.PatchMatcher;

/**
 * Coarse-to-fine optical flow by dense inverse search (Kroeger et al., ECCV 2016): on each pyramid level, {@link
 * PatchSearch} and then {@link VariationalRefinement}. It reuses its buffers, and is not thread-safe.
 */
final class DenseInverseSearch {
    /** The longer side of the coarsest level is about this many pixels. */
    private static final int COARSEST_SIDE = 4 * PatchMatcher.SIDE;

    /** From fine to coarse. */
    private final List<Level> levels = new ArrayList<>();

    FlowField computeFlow(GrayImage from, GrayImage to) {
        allocateLevels(from.size());
        Level finest = levels.getFirst();
        finest.copyImage(from, finest.before);
        finest.copyImage(to, finest.after);
        for (int i = 1; i < levels.size(); i++) {
            levels.get(i).downsampleImages(levels.get(i - 1));
        }
        for (int i = levels.size() - 1; i >= 0; i--) {
            if (i + 1 < levels.size()) {
                Level coarser = levels.get(i + 1);
                levels.get(i).search.initializeFromCoarser(coarser.layout, coarser.u, coarser.v);
            } else {
                levels.get(i).search.initializeAtRest();
            }
            levels.get(i).search.computeFlow();
            levels.get(i).refinement.refineFlow();
        }
        return new FlowField(from.size(), finest.layout.crop(finest.u), finest.layout.crop(finest.v));
    }

    private void allocateLevels(Size frameSize) {
        if (!levels.isEmpty() && levels.getFirst().layout.size().equals(frameSize)) {
            return;
        }
        levels.clear();
        Size size = frameSize;
        do {
            levels.add(new Level(size));
            size = new Size(size.width() / 2, size.height() / 2);
        } while (Math.max(size.width(), size.height()) * Math.sqrt(2) >= COARSEST_SIDE
                && Math.min(size.width(), size.height()) >= PatchMatcher.SIDE);
    }

    private static final class Level {
        final PaddedLayout layout;
        final float[] before;
        final float[] after;
        final float[] u;
        final float[] v;
        final PatchSearch search;
        final VariationalRefinement refinement;

        Level(Size size) {
            layout = new PaddedLayout(size, PatchMatcher.SIDE);
            before = layout.allocatePlane();
            after = layout.allocatePlane();
            u = layout.allocatePlane();
            v = layout.allocatePlane();
            search = new PatchSearch(layout, before, after, u, v);
            refinement = new VariationalRefinement(layout, before, after, u, v);
        }

        void copyImage(GrayImage image, float[] plane) {
            byte[] pixels = image.pixels();
            int width = image.size().width();
            for (int y = 0; y < image.size().height(); y++) {
                for (int x = 0, index = layout.indexOf(0, y); x < width; x++) {
                    plane[index + x] = pixels[y * width + x] & 0xff;
                }
            }
            layout.replicateBorder(plane);
        }

        void downsampleImages(Level finer) {
            downsamplePlane(finer.layout, finer.before, before);
            downsamplePlane(finer.layout, finer.after, after);
        }

        private void downsamplePlane(PaddedLayout finerLayout, float[] finer, float[] plane) {
            int stride = finerLayout.getStride();
            for (int y = 0; y < layout.size().height(); y++) {
                int index = layout.indexOf(0, y);
                for (int x = 0, i = finerLayout.indexOf(0, 2 * y);
                        x < layout.size().width();
                        x++, i += 2) {
                    plane[index + x] = (finer[i] + finer[i + 1] + finer[i + stride] + finer[i + stride + 1]) / 4;
                }
            }
            layout.replicateBorder(plane);
        }
    }
}
