package org.fewclicks.video;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_DISCARD;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_KEY;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_image_get_linesize;
import static org.bytedeco.ffmpeg.global.avutil.av_q2d;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.global.avcodec;
import org.bytedeco.javacpp.BytePointer;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.SeekIndex.SeekPoint;

/** Builds a {@link SeekIndex}: from the packets where each is known to hold one frame, or else by decoding the file. */
final class SeekIndexBuilder {
    /** Their progressive streams have one displayed frame per packet. MPEG-4 part 2 and VP8 do not. */
    private static final Set<Integer> FRAME_PER_PACKET_CODECS = Set.of(
            avcodec.AV_CODEC_ID_H264,
            avcodec.AV_CODEC_ID_HEVC,
            avcodec.AV_CODEC_ID_VP9,
            avcodec.AV_CODEC_ID_AV1,
            avcodec.AV_CODEC_ID_MJPEG,
            avcodec.AV_CODEC_ID_PRORES);

    /** Formats without an index of keyframes, in which a seek by timestamp lands on any frame. */
    private static final Set<String> BYTE_SEEK_FORMATS = Set.of("mpeg", "mpegts", "h264", "hevc", "mpegvideo", "m4v");

    /** This many frames are decoded to check that they have the timestamps of the first packets. */
    private static final int PROBE_FRAME_COUNT = 20;

    private SeekIndexBuilder() {}

    /** Reads the file without decoding it, if its packets identify its frames. */
    static Optional<SeekIndex> scanPackets(Path file) {
        LongArrayList firstTimestamps = new LongArrayList();
        Size size;
        try (Decoder decoder = openAtFirstFrame(file)) {
            size = decoder.getDisplaySize();
            if (!FRAME_PER_PACKET_CODECS.contains(decoder.getCodec().codec_id())
                    || (decoder.getFrame().flags() & AVFrame.AV_FRAME_FLAG_INTERLACED) != 0
                    || getFormatName(decoder).equals("avi")) {
                return Optional.empty();
            }
            do {
                firstTimestamps.add(decoder.getFrame().pts());
            } while (firstTimestamps.size() < PROBE_FRAME_COUNT && decoder.decodeNextFrame());
        }
        try (Decoder decoder = Decoder.open(file, Decoder.Kind.VIDEO)) {
            NavigableMap<Long, Long> keyframePositions = new TreeMap<>();
            // A stream that was cut starts with frames that lack their references, which the decoder drops.
            long[] timestamps = readTimestamps(decoder, keyframePositions)
                    .filter(timestamp -> timestamp == AV_NOPTS_VALUE || timestamp >= firstTimestamps.getLong(0))
                    .sorted()
                    .toArray();
            if (timestamps.length == 0
                    || timestamps[0] == AV_NOPTS_VALUE
                    || IntStream.range(1, timestamps.length).anyMatch(i -> timestamps[i] == timestamps[i - 1])
                    || !Arrays.equals(
                            firstTimestamps.toLongArray(),
                            Arrays.copyOf(timestamps, Math.min(timestamps.length, PROBE_FRAME_COUNT)))) {
                return Optional.empty();
            }
            List<SeekPoint> seekPoints = keyframePositions.entrySet().stream()
                    .map(entry -> new SeekPoint(
                            Arrays.binarySearch(timestamps, entry.getKey()), entry.getValue(), entry.getKey()))
                    .filter(point -> point.frame() >= 0)
                    .toList();
            return Optional.of(new SeekIndex(size, toStartSeconds(decoder, timestamps), timestamps, seekPoints));
        }
    }

    /** Decodes the whole file, as {@link Video#open} does. */
    static SeekIndex decodeFrames(Path file) {
        try (Decoder decoder = openAtFirstFrame(file)) {
            Size size = decoder.getDisplaySize();
            AtomicLong keyPacketOffset = new AtomicLong();
            decoder.setPacketListener(packet -> {
                if (isKeyPacket(packet) && packet.pos() >= 0) {
                    keyPacketOffset.set(packet.pos());
                }
            });
            LongArrayList timestamps = new LongArrayList();
            List<SeekPoint> keyframes = new ArrayList<>();
            do {
                long timestamp = decoder.getFrame().best_effort_timestamp();
                if (isKeyframe(decoder.getFrame())) {
                    keyframes.add(new SeekPoint(
                            timestamps.size(),
                            seeksByByte(decoder) ? keyPacketOffset.get() : timestamp,
                            computeChecksum(decoder)));
                }
                timestamps.add(timestamp);
            } while (decoder.decodeNextFrame());
            Map<Long, Long> signatureCounts =
                    keyframes.stream().collect(Collectors.groupingBy(SeekPoint::signature, Collectors.counting()));
            return new SeekIndex(
                    size,
                    toStartSeconds(decoder, timestamps.toLongArray()),
                    new long[0],
                    keyframes.stream()
                            .filter(point -> signatureCounts.getOrDefault(point.signature(), 0L) == 1)
                            .toList());
        }
    }

    static boolean seeksByByte(Decoder decoder) {
        return BYTE_SEEK_FORMATS.contains(getFormatName(decoder));
    }

    static boolean isKeyframe(AVFrame frame) {
        return (frame.flags() & AVFrame.AV_FRAME_FLAG_KEY) != 0;
    }

    /** Covers the first plane of the current frame, and its timestamp where a seek preserves that. */
    static long computeChecksum(Decoder decoder) {
        AVFrame frame = decoder.getFrame();
        byte[] row = new byte[av_image_get_linesize(frame.format(), frame.width(), 0)];
        long stride = frame.linesize(0);
        BytePointer pixels = frame.data(0);
        CRC32C crc = new CRC32C();
        for (int y = 0; y < frame.height(); y++) {
            pixels.position(y * stride).get(row);
            crc.update(row);
        }
        return crc.getValue()
                ^ (seeksByByte(decoder) ? 0 : Long.rotateLeft(frame.best_effort_timestamp(), Integer.SIZE));
    }

    private static Decoder openAtFirstFrame(Path file) {
        Decoder decoder = Decoder.open(file, Decoder.Kind.VIDEO);
        try {
            FrameCursor.decodeFirstFrame(decoder, file);
            return decoder;
        } catch (RuntimeException exception) {
            decoder.close();
            throw exception;
        }
    }

    /** Returns the timestamps in decoding order, and maps those of the keyframes to their seek positions. */
    private static LongStream readTimestamps(Decoder decoder, Map<Long, Long> keyframePositions) {
        LongStream.Builder timestamps = LongStream.builder();
        int streamIndex = decoder.getStream().index();
        boolean seeksByByte = seeksByByte(decoder);
        AVPacket packet = av_packet_alloc();
        try {
            for (; av_read_frame(decoder.getContainer(), packet) >= 0; av_packet_unref(packet)) {
                if (packet.stream_index() == streamIndex
                        && packet.size() > 0
                        && (packet.flags() & AV_PKT_FLAG_DISCARD) == 0) {
                    timestamps.add(packet.pts());
                    if (isKeyPacket(packet)) {
                        keyframePositions.put(packet.pts(), seeksByByte ? packet.pos() : packet.pts());
                    }
                }
            }
        } finally {
            av_packet_free(packet);
        }
        return timestamps.build();
    }

    private static double[] toStartSeconds(Decoder decoder, long[] timestamps) {
        double tickSeconds = av_q2d(decoder.getStream().time_base());
        double frameSeconds = 1 / decoder.getFrameRate();
        double[] startSeconds = new double[timestamps.length + 1];
        for (int i = 1; i <= timestamps.length; i++) {
            boolean isKnown =
                    i < timestamps.length && timestamps[i] != AV_NOPTS_VALUE && timestamps[0] != AV_NOPTS_VALUE;
            double seconds = isKnown ? (timestamps[i] - timestamps[0]) * tickSeconds : Double.NaN;
            startSeconds[i] = seconds > startSeconds[i - 1] ? seconds : startSeconds[i - 1] + frameSeconds;
        }
        return startSeconds;
    }

    private static boolean isKeyPacket(AVPacket packet) {
        return (packet.flags() & AV_PKT_FLAG_KEY) != 0;
    }

    private static String getFormatName(Decoder decoder) {
        return decoder.getContainer().iformat().name().getString();
    }
}
