package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_DEFAULT;
import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_NONREF;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BACKWARD;
import static org.bytedeco.ffmpeg.global.avformat.AVSEEK_FLAG_BYTE;
import static org.bytedeco.ffmpeg.global.avformat.av_seek_frame;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_clone;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.fewclicks.base.BadInputException;
import org.fewclicks.video.SeekIndex.SeekPoint;

/**
 * Decodes any frame of a video file, numbered as by sequential decoding. Containers seek inexactly, so the position after
 * a seek is established by recognizing a keyframe of the {@link SeekIndex}. Not thread-safe.
 */
final class SeekingDecoder implements AutoCloseable {
    /** Limits the decoded frames that are retained for backward steps: 48 of 1080p. */
    private static final int MAX_RETAINED_PIXELS = 48 * 1920 * 1080;

    private static final int MAX_RETAINED_FRAMES = 120;

    /** A jump retains this many frames before its target. A backward step retains as many as fit. */
    private static final int JUMP_MARGIN_FRAMES = 6;

    private final Path file;
    private final SeekIndex index;
    private final Map<Long, SeekPoint> seekPointsBySignature;
    private final int retainedCapacity;
    private final NavigableMap<Integer, AVFrame> retainedFrames = new TreeMap<>();
    private Decoder decoder;

    /** The index of the decoder's current frame; -1 before the first, and {@code Integer.MAX_VALUE} if unknown. */
    private int position = -1;

    private int previousTarget;
    private int firstNeededFrame;

    SeekingDecoder(Path file, SeekIndex index) {
        this.file = file;
        this.index = index;
        seekPointsBySignature =
                index.seekPoints().stream().collect(Collectors.toMap(SeekPoint::signature, point -> point));
        retainedCapacity = Math.clamp(MAX_RETAINED_PIXELS / index.size().area(), 2, MAX_RETAINED_FRAMES);
        decoder = openDecoder();
    }

    /** The result is valid until the next call. */
    AVFrame decodeFrame(int target) {
        boolean isBackwardStep = target < previousTarget && previousTarget - target <= JUMP_MARGIN_FRAMES;
        previousTarget = target;
        if (!retainedFrames.containsKey(target)) {
            firstNeededFrame = Math.max(0, target - (isBackwardStep ? retainedCapacity - 1 : JUMP_MARGIN_FRAMES));
            try {
                decodeUntil(target);
            } catch (RuntimeException exception) {
                position = Integer.MAX_VALUE;
                throw exception;
            }
        }
        return Objects.requireNonNull(retainedFrames.get(target));
    }

    @Override
    public void close() {
        retainedFrames.values().forEach(frame -> av_frame_free(frame));
        retainedFrames.clear();
        decoder.close();
    }

    private void decodeUntil(int target) {
        int pointIndex = index.findSeekPoint(target);
        if (position >= target
                || (pointIndex >= 0
                        && position + JUMP_MARGIN_FRAMES
                                < index.seekPoints().get(pointIndex).frame())) {
            seekBefore(target, pointIndex);
        }
        while (position < target) {
            if (!decoder.decodeNextFrame()) {
                throw createMissingFrameError(target);
            }
            position = index.hasTimestamps()
                    ? Arrays.binarySearch(index.timestamps(), decoder.getFrame().pts())
                    : position + 1;
            if (position < 0 || position > target) {
                throw createMissingFrameError(target);
            }
            retainCurrentFrame(target);
        }
    }

    /** Tries earlier seek points at doubling distances, and at last the start of the file. */
    private void seekBefore(int target, int pointIndex) {
        for (int distance = 0; distance <= pointIndex; distance = 2 * distance + 1) {
            SeekPoint point = index.seekPoints().get(pointIndex - distance);
            Optional<SeekPoint> reached = point.frame() == 0 ? Optional.empty() : trySeek(point);
            if (reached.isPresent() && reached.get().frame() <= target) {
                position = reached.get().frame();
                retainCurrentFrame(target);
                return;
            }
        }
        Decoder reopened = openDecoder();
        decoder.close();
        decoder = reopened;
        position = -1;
    }

    /** Returns the seek point that the first keyframe after the seek is recognized as. */
    private Optional<SeekPoint> trySeek(SeekPoint point) {
        int flags = SeekIndexBuilder.seeksByByte(decoder) ? AVSEEK_FLAG_BYTE : AVSEEK_FLAG_BACKWARD;
        if (av_seek_frame(decoder.getContainer(), decoder.getStream().index(), point.position(), flags) < 0) {
            return Optional.empty();
        }
        avcodec_flush_buffers(decoder.getCodec());
        try {
            while (decoder.decodeNextFrame()) {
                if (SeekIndexBuilder.isKeyframe(decoder.getFrame())) {
                    return Optional.ofNullable(seekPointsBySignature.get(
                            index.hasTimestamps()
                                    ? decoder.getFrame().pts()
                                    : SeekIndexBuilder.computeChecksum(decoder)));
                }
            }
            return Optional.empty();
        } catch (BadInputException exception) {
            // A seek into the middle of a picture looks like damage. Real damage recurs when decoding from the start.
            return Optional.empty();
        }
    }

    /** Evicts the frame that is farthest from {@code target}. */
    private void retainCurrentFrame(int target) {
        if (position >= firstNeededFrame) {
            retainedFrames.computeIfAbsent(position, _ -> av_frame_clone(decoder.getFrame()));
        }
        if (retainedFrames.size() > retainedCapacity) {
            boolean isFirstFarthest = target - retainedFrames.firstKey() > retainedFrames.lastKey() - target;
            av_frame_free(
                    (isFirstFarthest ? retainedFrames.pollFirstEntry() : retainedFrames.pollLastEntry()).getValue());
        }
    }

    /** H.264 marks the pictures that no other refers to, and those before the needed frames are not decoded. */
    private Decoder openDecoder() {
        Decoder opened = Decoder.open(file, Decoder.Kind.VIDEO);
        if (index.hasTimestamps() && opened.getCodec().codec_id() == avcodec.AV_CODEC_ID_H264) {
            opened.setPacketListener(packet -> opened.getCodec()
                    .skip_frame(
                            packet.pts() < index.timestamps()[firstNeededFrame]
                                    ? AVDISCARD_NONREF
                                    : AVDISCARD_DEFAULT));
        }
        return opened;
    }

    private BadInputException createMissingFrameError(int frame) {
        return new BadInputException(file, "is damaged or has changed: frame " + frame + " cannot be decoded");
    }
}
