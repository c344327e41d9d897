package org.fewclicks.dataset.demo;

import static org.fewclicks.dataset.demo.Texture.FIXED_POINT_SCALE;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.fewclicks.dataset.demo.Camera.CameraPose;
import org.fewclicks.dataset.demo.Capsule.Material;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Point;
import org.fewclicks.video.Frame;

/** Rasterizes a scene frame by frame, and records the visible body at each pixel. */
final class Renderer {
    private static final int WIDTH = GeneratorSettings.SIZE.width();
    private static final int HEIGHT = GeneratorSettings.SIZE.height();

    /** The background's extent beyond the scene's top and left edges, in pixels, to allow for camera motion. */
    private static final int MARGIN = 48;

    private static final byte NO_BODY = -1;

    private final SyntheticScene scene;
    private final Texture background;
    private final List<List<Texture>> texturesByBody;
    private final int[] pixels = new int[WIDTH * HEIGHT];
    private final byte[] bodyIndices = new byte[WIDTH * HEIGHT];

    Renderer(SyntheticScene scene, SplittableRandom random) {
        this.scene = scene;
        background = Texture.createBackground(random, MARGIN + (int) (HEIGHT * random.nextDouble(0.5, 0.66)));
        texturesByBody = scene.bodies().stream()
                .map(body -> Stream.of(Material.values())
                        .map(material -> Texture.createClothing(random))
                        .toList())
                .toList();
    }

    Frame renderFrame(int frame) {
        drawBackground(scene.camera().getPose(frame));
        Arrays.fill(bodyIndices, NO_BODY);
        for (int bodyIndex = 0; bodyIndex < scene.bodies().size(); bodyIndex++) {
            List<Capsule> parts = scene.projectParts(scene.bodies().get(bodyIndex), frame);
            for (int i = 0; i < parts.size(); i++) {
                drawCapsule(parts.get(i), getTexture(bodyIndex, parts.get(i).material()), 13 * i, (byte) bodyIndex);
            }
        }
        byte[] bgr = new byte[3 * pixels.length];
        for (int i = 0; i < pixels.length; i++) {
            bgr[3 * i] = (byte) pixels[i];
            bgr[3 * i + 1] = (byte) (pixels[i] >> 8);
            bgr[3 * i + 2] = (byte) (pixels[i] >> 16);
        }
        return new Frame(GeneratorSettings.SIZE, bgr);
    }

    /** Returns the visible pixels of {@code body} in the most recently rendered frame. */
    Mask extractMask(Body body) {
        int bodyIndex = scene.bodies().indexOf(body);
        BitSet covered = new BitSet(bodyIndices.length);
        for (int i = 0; i < bodyIndices.length; i++) {
            if (bodyIndices[i] == bodyIndex) {
                covered.set(i);
            }
        }
        return new Mask(GeneratorSettings.SIZE, covered);
    }

    @SuppressWarnings("EnumOrdinal") // Each list of textures is in the order of Material.values().
    private Texture getTexture(int bodyIndex, Material material) {
        return texturesByBody.get(bodyIndex).get(material.ordinal());
    }

    private void drawBackground(CameraPose cameraPose) {
        for (int y = 0; y < HEIGHT; y++) {
            Point start = cameraPose.toScene(new Point(0.5, y + 0.5));
            Point next = cameraPose.toScene(new Point(1.5, y + 0.5));
            int u = (int) ((start.x() + MARGIN) * FIXED_POINT_SCALE);
            int v = (int) ((start.y() + MARGIN) * FIXED_POINT_SCALE);
            int du = (int) ((next.x() - start.x()) * FIXED_POINT_SCALE);
            int dv = (int) ((next.y() - start.y()) * FIXED_POINT_SCALE);
            for (int x = 0; x < WIDTH; x++) {
                pixels[y * WIDTH + x] = background.sample(u + x * du, v + x * dv);
            }
        }
    }

    /** The texture is mapped along the capsule's axis, so it moves with it. {@code offset} varies it between parts. */
    private void drawCapsule(Capsule part, Texture texture, int offset, byte bodyIndex) {
        double length = part.from().distanceTo(part.to());
        double axisX = length > 0 ? (part.to().x() - part.from().x()) / length : 1;
        double axisY = length > 0 ? (part.to().y() - part.from().y()) / length : 0;
        Box box = part.computeBoundingBox();
        for (int y = Math.max(0, (int) box.y1() - 1); y < Math.min(HEIGHT, box.y2() + 1); y++) {
            for (int x = Math.max(0, (int) box.x1() - 1); x < Math.min(WIDTH, box.x2() + 1); x++) {
                double dx = x + 0.5 - part.from().x();
                double dy = y + 0.5 - part.from().y();
                double axial = dx * axisX + dy * axisY;
                double lateral = dy * axisX - dx * axisY;
                double axialOvershoot = axial < 0 ? axial : axial > length ? axial - length : 0;
                double depth = part.radius() - Math.sqrt(axialOvershoot * axialOvershoot + lateral * lateral);
                if (depth > -0.5) {
                    int color = texture.sample((int) ((axial + offset) * FIXED_POINT_SCALE), (int)
                            ((lateral + offset) * FIXED_POINT_SCALE));
                    int shaded = depth < 2 ? Texture.blend(color, 0, (int) (45 * (2 - depth))) : color;
                    int index = y * WIDTH + x;
                    pixels[index] =
                            depth < 0.5 ? Texture.blend(pixels[index], shaded, (int) (256 * (depth + 0.5))) : shaded;
                    bodyIndices[index] = depth >= 0 ? bodyIndex : bodyIndices[index];
                }
            }
        }
    }
}
