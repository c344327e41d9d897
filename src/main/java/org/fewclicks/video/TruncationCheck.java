package org.fewclicks.video;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.fewclicks.base.BadInputException;

/**
 * Detects a truncated file, which FFmpeg would silently decode up to the cut. It compares the file's length with the
 * byte counts that the container declares, since even intact files often declare a wrong frame count.
 */
final class TruncationCheck {
    private static final int RIFF = 0x52494646;
    private static final int EBML = 0x1A45DFA3;
    private static final int EBML_SEGMENT = 0x18538067;
    private static final int EBML_CLUSTER = 0x1F43B675;
    private static final int FLV = 0x464C5601;
    private static final int ASF = 0x3026B275;
    private static final int OGG_PAGE = 0x4F676753;
    private static final int MXF_KEY = 0x060E2B34;
    private static final int MPEG_PACK = 0x1BA;
    private static final int MPEG_END = 0x1B9;
    private static final int DV_525_LINES = 0x1F07003F;
    private static final int DV_625_LINES = 0x1F0700BF;
    private static final int GIF = 0x47494638;
    private static final int FTYP = 0x66747970;
    private static final int MDAT = 0x6D646174;
    private static final int MOOV = 0x6D6F6F76;
    private static final int MOOF = 0x6D6F6F66;
    private static final int BOX_HEADER_BYTES = 8;
    private static final int TRANSPORT_SYNC_BYTE = 0x47;

    /** The length of a part that was written as a stream, or of bytes that are not part of the container. */
    private static final long UNKNOWN_SIZE = -1;

    /** Reads a packet's header at the file pointer, and returns how many bytes of the packet follow what it read. */
    @FunctionalInterface
    private interface PacketHeaderReader {
        long readRemainingLength() throws IOException;
    }

    private final RandomAccessFile in;
    private final long fileLength;

    private TruncationCheck(RandomAccessFile in) throws IOException {
        this.in = in;
        fileLength = in.length();
    }

    static void check(Path file) {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            long declaredLength = new TruncationCheck(in).readDeclaredLength();
            if (declaredLength > in.length()) {
                throw new BadInputException(
                        file,
                        "is truncated: it has " + in.length() + " bytes, and should have at least " + declaredLength);
            }
        } catch (EOFException exception) {
            throw new BadInputException(file, "is empty or truncated: it ends within a header", exception);
        } catch (IOException exception) {
            throw new BadInputException(file, "cannot be read (" + exception.getMessage() + ")", exception);
        }
    }

    private long readDeclaredLength() throws IOException {
        return switch (in.readInt()) {
            case RIFF -> readAviLength();
            case EBML -> readMatroskaLength();
            case FLV -> readFlvLength();
            case ASF -> readAsfLength();
            case OGG_PAGE -> readOggLength();
            case MXF_KEY -> readMxfLength();
            case MPEG_PACK -> skipPackets(0, this::readProgramStreamHeader);
            case DV_525_LINES -> roundUpLength(120_000);
            case DV_625_LINES -> roundUpLength(144_000);
            case GIF -> readGifLength();
            default -> in.readInt() == FTYP ? readMp4Length() : readTransportStreamLength();
        };
    }

    /** Returns the end offset of the last of the consecutive packets from {@code offset}. */
    private long skipPackets(long offset, PacketHeaderReader reader) throws IOException {
        long end = offset;
        while (end >= 0 && end < fileLength) {
            in.seek(end);
            long remainingLength = reader.readRemainingLength();
            if (remainingLength < 0) {
                break;
            }
            end = in.getFilePointer() + remainingLength;
        }
        return end;
    }

    private long roundUpLength(int packetLength) {
        return Math.ceilDiv(fileLength, packetLength) * packetLength;
    }

    /** Reads a big-endian integer. */
    private long readUnsigned(int byteCount) throws IOException {
        long value = 0;
        for (int i = 0; i < byteCount; i++) {
            value = value << 8 | in.readUnsignedByte();
        }
        return value;
    }

    private long readUnsignedAt(long offset, int byteCount) throws IOException {
        in.seek(Math.clamp(offset, 0, fileLength));
        return readUnsigned(byteCount);
    }

    /** An AVI file is a sequence of RIFF chunks of at most 1 GB, aligned to two bytes. */
    private long readAviLength() throws IOException {
        long end = 0;
        while (end + 8 <= fileLength && readUnsignedAt(end + end % 2, 4) == RIFF) {
            int size = Integer.reverseBytes(in.readInt());
            if (size == UNKNOWN_SIZE) {
                break;
            }
            end = in.getFilePointer() + Integer.toUnsignedLong(size);
        }
        return end;
    }

    /** A Matroska or WebM file is a header and a segment. A streamed segment has no size, but its children do. */
    private long readMatroskaLength() throws IOException {
        long headerSize = readEbmlSize();
        if (readUnsignedAt(in.getFilePointer() + headerSize, 4) != EBML_SEGMENT) {
            return UNKNOWN_SIZE;
        }
        long segmentSize = readEbmlSize();
        if (segmentSize != UNKNOWN_SIZE) {
            return in.getFilePointer() + segmentSize;
        }
        return skipPackets(in.getFilePointer(), () -> {
            long firstByte = in.readUnsignedByte();
            if (firstByte < 0x10) {
                return UNKNOWN_SIZE;
            }
            int extraByteCount = Long.numberOfLeadingZeros(firstByte) - 56;
            long id = firstByte << (8 * extraByteCount) | readUnsigned(extraByteCount);
            long size = readEbmlSize();
            return size == UNKNOWN_SIZE && id == EBML_CLUSTER ? 0 : size;
        });
    }

    /** RFC 8794, section 4: the leading zeros count the bytes that follow, and all ones mean an unknown size. */
    private long readEbmlSize() throws IOException {
        long firstByte = in.readUnsignedByte();
        int extraByteCount = Long.numberOfLeadingZeros(firstByte | 1) - 56;
        long valueMask = (1L << (7 * (extraByteCount + 1))) - 1;
        long size = (firstByte << (8 * extraByteCount) | readUnsigned(extraByteCount)) & valueMask;
        return size == valueMask ? UNKNOWN_SIZE : size;
    }

    /** An MP4 or MOV file is a sequence of boxes. Only index and media boxes count, since phones append other data. */
    private long readMp4Length() throws IOException {
        long end = 0;
        long requiredLength = 0;
        boolean hasIndex = false;
        boolean hasData = false;
        while (end >= 0 && end <= fileLength - BOX_HEADER_BYTES) {
            long size = readUnsignedAt(end, 4);
            int type = in.readInt();
            size = size == 1 ? in.readLong() : size;
            if (size < BOX_HEADER_BYTES) {
                return requiredLength;
            }
            end += size;
            requiredLength = type == MDAT || type == MOOV || type == MOOF ? end : requiredLength;
            hasIndex |= type == MOOV;
            hasData |= type == MDAT;
        }
        return hasIndex && hasData ? requiredLength : end + BOX_HEADER_BYTES;
    }

    /** An FLV tag has a type (audio 8, video 9, script 18), a size, 7 more header bytes, data, and a 4-byte trailer. */
    private long readFlvLength() throws IOException {
        return skipPackets(readUnsignedAt(5, 4) + 4, () -> switch (in.readUnsignedByte()) {
            case 8, 9, 18 -> readUnsigned(3) + 7 + 4;
            default -> UNKNOWN_SIZE;
        });
    }

    /** An ASF file starts with a header object and a data object. Each has a 16-byte GUID and a 64-bit size. */
    private long readAsfLength() throws IOException {
        long headerSize = Long.reverseBytes(readUnsignedAt(16, 8));
        return headerSize + Long.reverseBytes(readUnsignedAt(headerSize + 16, 8));
    }

    /** RFC 3533: byte 26 of a page counts the segment lengths that follow it. */
    private long readOggLength() throws IOException {
        return skipPackets(0, () -> {
            if (in.readInt() != OGG_PAGE) {
                return UNKNOWN_SIZE;
            }
            long length = 0;
            for (long count = readUnsignedAt(in.getFilePointer() + 22, 1); count > 0; count--) {
                length += in.readUnsignedByte();
            }
            return length;
        });
    }

    /** An MXF file is a sequence of key-length-value triplets. The first value has the footer's offset at byte 24. */
    private long readMxfLength() throws IOException {
        in.seek(0);
        readKlvHeader();
        long footerOffset = readUnsignedAt(in.getFilePointer() + 24, 8);
        return Math.max(footerOffset + 1, skipPackets(0, this::readKlvHeader));
    }

    private long readKlvHeader() throws IOException {
        if (in.readInt() != MXF_KEY) {
            return UNKNOWN_SIZE;
        }
        int firstByte = (int) readUnsignedAt(in.getFilePointer() + 12, 1);
        return firstByte < 0x80 ? firstByte : readUnsigned(firstByte - 0x80);
    }

    /** ISO 13818-1, 2.5.3. A pack header has 12 bytes in MPEG-1, and 14 plus stuffing in MPEG-2. */
    private long readProgramStreamHeader() throws IOException {
        int startCode = in.readInt();
        if (startCode == MPEG_PACK) {
            boolean mpeg2 = in.readUnsignedByte() >> 6 == 1;
            return mpeg2 ? readUnsignedAt(in.getFilePointer() + 8, 1) & 7 : 7;
        }
        if (startCode == MPEG_END) {
            return 0;
        }
        return startCode > MPEG_PACK && startCode <= 0x1FF ? in.readUnsignedShort() : UNKNOWN_SIZE;
    }

    /** Transport packets have 188 bytes, 192 with the timestamp prefix of M2TS, or 204 with parity bytes. */
    private long readTransportStreamLength() throws IOException {
        for (int packetLength : new int[] {188, 192, 204}) {
            long offset = packetLength == 192 ? 4 : 0;
            int syncCount = 0;
            while (syncCount < 4 && offset < fileLength && readUnsignedAt(offset, 1) == TRANSPORT_SYNC_BYTE) {
                syncCount++;
                offset += packetLength;
            }
            if (syncCount == 4) {
                return roundUpLength(packetLength);
            }
        }
        return UNKNOWN_SIZE;
    }

    /** A GIF file is a sequence of extensions ('!') and images (','), each ending in length-prefixed sub-blocks. */
    private long readGifLength() throws IOException {
        return skipPackets(13 + computeGifPaletteLength(readUnsignedAt(10, 1)), () -> {
            int type = in.readUnsignedByte();
            if (type == ',') {
                long paletteLength = computeGifPaletteLength(readUnsignedAt(in.getFilePointer() + 8, 1));
                in.seek(in.getFilePointer() + paletteLength);
            } else if (type != '!') {
                return UNKNOWN_SIZE;
            }
            long skipLength = 1;
            while (skipLength > 0) {
                skipLength = readUnsignedAt(in.getFilePointer() + skipLength, 1);
            }
            return 0;
        });
    }

    private static long computeGifPaletteLength(long flags) {
        return (flags & 0x80) == 0 ? 0 : 6L << (flags & 7);
    }
}
