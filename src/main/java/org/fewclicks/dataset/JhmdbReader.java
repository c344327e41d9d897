package org.fewclicks.dataset;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.DatasetIndex.Entry;

/** J-HMDB (Jhuang et al., ICCV 2013), as its authors' archives unpack. */
final class JhmdbReader implements DatasetReader {
    private static final String VIDEOS = "ReCompress_Videos";
    private static final String FRAMES = "Rename_Images";
    private static final String MASKS = "puppet_mask";
    private static final String SPLITS = "splits";

    private static final int CODEC_SAMPLE_COUNT = 10;
    private static final int HEADER_BYTE_COUNT = 256;
    private static final Pattern H264_HEADER = Pattern.compile("(?i)vids(h264|x264|avc1)");
    private static final Pattern LINE = Pattern.compile("([^/\\\\]+)\\.avi ([12])");

    @Override
    public String getId(Path directory) {
        return "jhmdb";
    }

    @Override
    public String getTitle(Path directory) {
        return isReencoded(directory.resolve(VIDEOS)) ? "J-HMDB (re-encoded)" : "J-HMDB";
    }

    /** The authors' clips are MPEG-4 Part 2, so a clip in H.264 is a re-encode. Only the first clips by name are read. */
    private static boolean isReencoded(Path videos) {
        return Files.isDirectory(videos)
                && Directories.listSubdirectories(videos).stream()
                        .flatMap(classDirectory -> Directories.listChildren(classDirectory).stream())
                        .filter(Files::isRegularFile)
                        .limit(CODEC_SAMPLE_COUNT)
                        .anyMatch(JhmdbReader::hasH264Header);
    }

    private static boolean hasH264Header(Path clip) {
        try (InputStream input = Files.newInputStream(clip)) {
            return H264_HEADER
                    .matcher(new String(input.readNBytes(HEADER_BYTE_COUNT), StandardCharsets.ISO_8859_1))
                    .find();
        } catch (IOException failure) {
            throw new BadInputException(clip, "cannot be read (" + failure + ")").withCause(failure);
        }
    }

    @Override
    public String describeLayout() {
        return "J-HMDB: " + VIDEOS + "/ or " + FRAMES + "/, " + MASKS + "/ and " + SPLITS + "/";
    }

    /** Any one of its subdirectories matches, so that {@link #load} can name the missing ones. */
    @Override
    public boolean matches(Path directory) {
        return Stream.of(VIDEOS, FRAMES, MASKS).map(directory::resolve).anyMatch(Files::isDirectory);
    }

    @Override
    public int getSplitCount() {
        return 3;
    }

    @Override
    public DatasetIndex load(Path directory, int split, Cache cache) {
        boolean asFrames =
                !Files.isDirectory(directory.resolve(VIDEOS)) && Files.isDirectory(directory.resolve(FRAMES));
        Path videos = directory.resolve(asFrames ? FRAMES : VIDEOS);
        for (Path required : List.of(videos, directory.resolve(MASKS), directory.resolve(SPLITS))) {
            if (!Files.isDirectory(required)) {
                throw new BadInputException(required, "no such directory; the layout is " + describeLayout());
            }
        }
        List<Entry> train = new ArrayList<>();
        List<Entry> test = new ArrayList<>();
        for (Path classDirectory : Directories.listSubdirectories(directory.resolve(MASKS))) {
            String label = Directories.getFileName(classDirectory);
            Path list = directory.resolve(SPLITS).resolve(label + "_test_split" + split + ".txt");
            if (!Files.isRegularFile(list)) {
                throw new BadInputException(list, "no such file; split " + split + " needs a list for each class");
            }
            for (Matcher line : Directories.parseLines(list, JhmdbReader::parseLine)) {
                String name = label + "/" + line.group(1);
                Path masks = directory.resolve(MASKS).resolve(name).resolve("puppet_mask.mat");
                Entry entry = new Entry(
                        name,
                        videos.resolve(asFrames ? name : name + ".avi"),
                        parseSourceName(line.group(1), label),
                        List.of(label),
                        List.of(masks),
                        video -> PuppetMasks.readAnnotations(masks, video, label, cache));
                (line.group(2).equals("1") ? train : test).add(entry);
            }
        }
        train.sort(Comparator.comparing(Entry::name));
        test.sort(Comparator.comparing(Entry::name));
        return new DatasetIndex(train, test);
    }

    /** A clip is named {@code <source>_<class>_<tags>_<number>}. */
    private static String parseSourceName(String clip, String label) {
        int end = clip.lastIndexOf("_" + label + "_");
        return end < 0 ? clip : clip.substring(0, end);
    }

    private static Matcher parseLine(Directories.Line line) {
        Matcher matcher = LINE.matcher(String.join(" ", line.tokens()));
        if (!matcher.matches()) {
            throw line.createError("expected NAME.avi, then 1 for training or 2 for testing");
        }
        return matcher;
    }
}
