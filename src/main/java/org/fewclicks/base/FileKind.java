package org.fewclicks.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** What a file holds, as far as {@link OutputGuard} must know. It is recognized by content, never by name. */
public enum FileKind {
    LABELS("labels"),
    FILLED_BOXES("filled boxes"),
    SUGGESTIONS("suggested frames"),
    DETECTIONS("detections"),
    EVENTS("events"),
    PERSONS("person boxes"),
    LABEL_MAP("a label map"),
    MODEL("a model"),
    RESULTS("experiment results"),
    REPORT("a report"),
    /** A video or an image that fewclicks derived from footage; see {@link #markAsRendering}. */
    RENDERING("a rendered video or frame"),
    /** Anything else, such as footage or an annotation tool's export. It is never replaced. */
    FOREIGN("footage, labels or other data of another program");

    /** CVAT's format has no scores, so this comment distinguishes a file of detections from one of labels. */
    public static final String CVAT_DETECTIONS_COMMENT = "<!-- Model-labeled detections of fewclicks -->";

    public static final List<String> EVENT_COLUMNS =
            List.of("video", "label", "track", "start_frame", "end_frame", "start_seconds", "end_seconds", "score");

    private static final int HEAD_BYTES = 1 << 12;
    private static final int SEARCH_BLOCK_BYTES = 1 << 20;
    private static final int ZIP_ENTRY_NAME_OFFSET = 30;
    private static final String SUGGESTION_MARKER = "suggested-frame";
    private static final Pattern AVA_ROW = Pattern.compile("[^,]+,\\d{4,}(,[-\\d.E]+){6}");

    /** Protocol 3 and a MARK opcode. Python's pickler starts a dict with EMPTY_DICT instead. */
    private static final String PICKLED_DICT_PREFIX = "\200\3(";

    /** An MP4 box of type {@code free}, which players skip. JPEG decoders ignore bytes after the image. */
    private static final String RENDERING_TRAILER = "\0\0\0\033freefewclicks rendering";

    private final String description;

    FileKind(String description) {
        this.description = description;
    }

    String getDescription() {
        return description;
    }

    /** Appends the trailer that distinguishes an MP4 or JPEG file that may be replaced from footage. */
    public static void markAsRendering(Path file) throws IOException {
        Files.writeString(file, RENDERING_TRAILER, ISO_8859_1, StandardOpenOption.APPEND);
    }

    /** Recognizes files in the layout that fewclicks writes, so one that another program saved is FOREIGN. */
    static FileKind detect(Path file) throws IOException {
        String head = readText(file, 0, HEAD_BYTES);
        int trailerLength = RENDERING_TRAILER.length();
        if (readText(file, Math.max(0, Files.size(file) - trailerLength), trailerLength)
                .equals(RENDERING_TRAILER)) {
            return RENDERING;
        }
        String firstLine = head.lines().findFirst().orElse("");
        if (head.startsWith("PK") && head.startsWith("model.json", ZIP_ENTRY_NAME_OFFSET)) {
            return MODEL;
        }
        if (head.startsWith(PICKLED_DICT_PREFIX)) {
            return contains(file, "gttubes") ? LABELS : PERSONS;
        }
        if (head.startsWith("<")) {
            return detectMarkup(file, head);
        }
        if (head.startsWith("[") || head.startsWith("{")) {
            return detectJson(file, head);
        }
        if (head.matches("(?s)(#[^\n]*\n)?label \\{\n.*")) {
            return LABEL_MAP;
        }
        if (AVA_ROW.matcher(firstLine).matches()) {
            return firstLine.matches(".*,\\d+") ? LABELS : DETECTIONS;
        }
        return detectCsv(file, List.of(firstLine.split(",")));
    }

    /** The header of a CSV file of labels; empty for any other file. */
    public static List<String> listLabelColumns(Path file) throws IOException {
        List<String> columns = List.of(
                readText(file, 0, HEAD_BYTES).lines().findFirst().orElse("").split(","));
        return columns.contains("video") && detect(file) == LABELS ? columns : List.of();
    }

    private static FileKind detectMarkup(Path file, String head) throws IOException {
        if (head.contains("<title>fewclicks results</title>")) {
            return REPORT;
        }
        // CVAT records the time of each export in <dumped>.
        if (!head.contains("<annotations>") || contains(file, "<dumped>")) {
            return FOREIGN;
        }
        if (contains(file, SUGGESTION_MARKER)) {
            return SUGGESTIONS;
        }
        return contains(file, CVAT_DETECTIONS_COMMENT) ? DETECTIONS : LABELS;
    }

    private static FileKind detectJson(Path file, String head) throws IOException {
        if (head.startsWith("{\"info\":{},")) {
            return contains(file, "\"score\":") ? DETECTIONS : LABELS;
        }
        if (head.startsWith("{") && head.contains("\"presentation\"")) {
            return RESULTS;
        }
        // A task that Label Studio exported starts with its ID.
        if (!head.matches("(?s)\\[\\s*(]\\s*|\\{\\s*\"data\".*)")) {
            return FOREIGN;
        }
        if (contains(file, SUGGESTION_MARKER)) {
            return SUGGESTIONS;
        }
        return contains(file, "\"annotations\"") ? LABELS : DETECTIONS;
    }

    private static FileKind detectCsv(Path file, List<String> columns) {
        if (columns.containsAll(List.of("metric", "mean"))) {
            return RESULTS;
        }
        if (!columns.contains("video")) {
            return FOREIGN;
        }
        if (columns.contains("utility")) {
            return SUGGESTIONS;
        }
        if (!columns.contains("score")) {
            return columns.contains("label") ? LABELS : FOREIGN;
        }
        if (columns.contains("source")) {
            return allRowsMatch(file, FileKind::isUneditedFillRow) ? FILLED_BOXES : LABELS;
        }
        if (columns.contains("start_frame") && !columns.contains("x1")) {
            // An event becomes a label when the user deletes its score.
            return columns.equals(EVENT_COLUMNS)
                            && allRowsMatch(file, row -> !row.get("score").isBlank())
                    ? EVENTS
                    : LABELS;
        }
        return columns.contains("label") ? DETECTIONS : PERSONS;
    }

    /** fill gives its drawn boxes the score 1, so a drawn box with another score is one that the user confirmed. */
    private static boolean isUneditedFillRow(CSVRecord row) {
        return switch (row.get("source")) {
            case "filled", "interpolated", "" -> true;
            case "drawn" -> row.get("score").matches("1(\\.0)?");
            default -> false;
        };
    }

    private static boolean allRowsMatch(Path file, Predicate<CSVRecord> predicate) {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser rows = CSVParser.parse(file, ISO_8859_1, format)) {
            return rows.stream().allMatch(predicate);
        } catch (IOException | UncheckedIOException | IllegalArgumentException exception) {
            return false;
        }
    }

    private static String readText(Path file, long offset, int maxBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(offset);
            return new String(in.readNBytes(maxBytes), ISO_8859_1);
        }
    }

    /** Searches overlapping blocks, so that memory does not grow with the file. */
    private static boolean contains(Path file, String text) throws IOException {
        for (long offset = 0; offset < Files.size(file); offset += SEARCH_BLOCK_BYTES) {
            if (readText(file, offset, SEARCH_BLOCK_BYTES + text.length()).contains(text)) {
                return true;
            }
        }
        return false;
    }
}
