package org.fewclicks.video;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;

/** A video stored as a directory with one image per frame. */
public final class ImageSequence {
    private static final Pattern IMAGE_NAME_PATTERN =
            Pattern.compile("[^.].*\\.(jpe?g|png|bmp|webp|tiff?|ppm|pgm)", Pattern.CASE_INSENSITIVE);
    private static final Pattern NUMBER_PATTERN = Pattern.compile("0*(\\d+)");

    private record SortedFile(String sortKey, Path file) {}

    private ImageSequence() {}

    /** Lists the images in natural order ({@code 9.png} before {@code 10.png}), without hidden files. */
    public static List<Path> listImages(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file ->
                            IMAGE_NAME_PATTERN.matcher(getFileName(file)).matches() && Files.isRegularFile(file))
                    .map(file -> new SortedFile(toNaturalSortKey(getFileName(file)), file))
                    .sorted(Comparator.comparing(SortedFile::sortKey).thenComparing(SortedFile::file))
                    .map(SortedFile::file)
                    .toList();
        } catch (IOException exception) {
            throw new BadInputException(directory, "cannot be listed (" + exception + ")", exception);
        }
    }

    /** Prefixes each number with its digit count, so that lexicographic order is numeric order. */
    private static String toNaturalSortKey(String name) {
        return NUMBER_PATTERN
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(number -> (1000 + number.group(1).length()) + number.group(1));
    }

    private static String getFileName(Path file) {
        return String.valueOf(file.getFileName());
    }
}
