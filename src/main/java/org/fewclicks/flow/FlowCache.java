package org.fewclicks.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.Progress;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.Video;

/**
 * Random access to a video's optical flow on a coarse grid. The flow is stored in the disk cache in chunks, of which
 * {@link #SLOT_COUNT} are kept in memory, so memory use is independent of the video's length and resolution. Not
 * thread-safe.
 */
public final class FlowCache {
    private static final String STAGE = "flow";
    private static final Codec<List<FlowFrame>> CODEC = FlowFrame.CODEC.toListCodec();

    /** The approximate number of grid cells. Flow is computed at twice the grid's width and height. */
    private static final int TARGET_CELL_COUNT = 80 * 60;

    private static final int CHUNK_LENGTH = 64;
    private static final int SLOT_COUNT = 3;

    /** A video with at least this many frames gets its own progress bar, which hides that of the collection. */
    private static final int MIN_FRAMES_FOR_PROGRESS = 2000;

    private final Video video;
    private final Cache cache;
    private final Size gridSize;
    private final CacheKey key;
    private final int[] slotChunkIndices = new int[SLOT_COUNT];
    private final List<List<FlowFrame>> slots = new ArrayList<>(Collections.nCopies(SLOT_COUNT, List.of()));

    /** The flow is computed lazily. */
    public FlowCache(Video video, Cache cache) {
        this.video = video;
        this.cache = cache;
        double scale = Math.sqrt((double) TARGET_CELL_COUNT / video.size().area());
        gridSize = new Size(
                toCellCount(scale * video.size().width()),
                toCellCount(scale * video.size().height()));
        key = CacheKey.of(FlowCache.class, video.key());
        Arrays.fill(slotChunkIndices, -1);
    }

    public Video getVideo() {
        return video;
    }

    /** Computes all chunks that are missing from the cache, in one pass over the video. */
    public void precompute() {
        computeChunks(chunkIndex -> !cache.contains(STAGE, CacheKey.of(key, chunkIndex)));
    }

    public Size getGridSize() {
        return gridSize;
    }

    public Box toGridCoordinates(Box pixelBox) {
        Size size = video.size();
        return pixelBox.scaled((double) gridSize.width() / size.width(), (double) gridSize.height() / size.height());
    }

    public Box toPixelCoordinates(Box gridBox) {
        Size size = video.size();
        return gridBox.scaled((double) size.width() / gridSize.width(), (double) size.height() / gridSize.height());
    }

    /**
     * Moves {@code points} (interleaved x and y, in grid cells) from {@code fromFrame} to the adjacent {@code toFrame}.
     */
    public float[] advectPoints(float[] points, int fromFrame, int toFrame) {
        return toFrame > fromFrame
                ? getFrame(fromFrame).advectForward(points)
                : getFrame(toFrame).advectBackward(points, getFrame(fromFrame));
    }

    public FlowFrame getFrame(int frame) {
        int chunkIndex = frame / CHUNK_LENGTH;
        if (slotChunkIndices[chunkIndex % SLOT_COUNT] != chunkIndex) {
            slots.set(chunkIndex % SLOT_COUNT, loadChunk(chunkIndex));
            slotChunkIndices[chunkIndex % SLOT_COUNT] = chunkIndex;
        }
        return slots.get(chunkIndex % SLOT_COUNT).get(frame % CHUNK_LENGTH);
    }

    private List<FlowFrame> loadChunk(int chunkIndex) {
        return cache.find(STAGE, CacheKey.of(key, chunkIndex), CODEC).orElseGet(() -> {
            computeChunks(
                    otherIndex -> otherIndex == chunkIndex || !cache.contains(STAGE, CacheKey.of(key, otherIndex)));
            return loadChunk(chunkIndex);
        });
    }

    private void computeChunks(IntPredicate isRequested) {
        BitSet chunks = new BitSet();
        IntStream.rangeClosed(0, (video.frameCount() - 1) / CHUNK_LENGTH)
                .filter(isRequested)
                .forEach(chunks::set);
        if (chunks.isEmpty()) {
            return;
        }
        if (video.frameCount() < MIN_FRAMES_FOR_PROGRESS) {
            computeChunks(chunks, () -> {});
        } else {
            try (Progress progress = new Progress("Flow of " + video.name(), video.frameCount())) {
                computeChunks(chunks, progress::step);
            }
        }
    }

    private void computeChunks(BitSet chunks, Runnable onFrame) {
        List<Frame> frames = new ArrayList<>();
        video.read(new Size(2 * gridSize.width(), 2 * gridSize.height()), (frame, frameIndex) -> {
            onFrame.run();
            frames.add(frame);
            if (frames.size() > CHUNK_LENGTH) {
                storeChunk(frameIndex / CHUNK_LENGTH - 1, chunks, frames);
                frames.subList(0, CHUNK_LENGTH).clear();
            }
        });
        frames.add(frames.getLast());
        storeChunk((video.frameCount() - 1) / CHUNK_LENGTH, chunks, frames);
    }

    /** @param frames the frames of the chunk, followed by the first frame of the next chunk */
    private void storeChunk(int chunkIndex, BitSet requestedChunks, List<Frame> frames) {
        if (requestedChunks.get(chunkIndex)) {
            List<GrayImage> grayImages = frames.stream().map(GrayImage::of).toList();
            List<FlowFrame> flowFrames = Parallel.map(
                    IntStream.range(0, frames.size() - 1).boxed().toList(),
                    i -> FlowFrame.of(
                            frames.get(i),
                            OpticalFlow.FAST_DIS
                                    .computeFlow(grayImages.get(i), grayImages.get(i + 1))
                                    .resize(gridSize)));
            cache.put(STAGE, CacheKey.of(key, chunkIndex), CODEC, flowFrames);
        }
    }

    private static int toCellCount(double side) {
        return Math.max(OpticalFlow.MIN_FRAME_SIDE / 2, (int) Math.round(side));
    }
}
