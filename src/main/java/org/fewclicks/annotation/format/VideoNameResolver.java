package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.fewclicks.base.BadInputException;

/** Resolves the paths by which labeling tools refer to videos to the names of the known videos. */
public final class VideoNameResolver {
    private static final Pattern EXTENSION = Pattern.compile(
            "\\.(mp4|m4v|f4v|mov|qt|3gp|3g2|avi|divx|mkv|webm|mpe?g|m[12]v|vob|m2?ts|m2t|ts|wmv|asf|flv|og[gv]|mxf|dv|gif"
                    + "|h?26[45]|hevc"
                    // These have no enabled demuxer. They are listed to be reported instead of skipped.
                    + "|rm|rmvb|y4m|nut|mjpe?g|dav|r3d|braw)$",
            Pattern.CASE_INSENSITIVE);

    private final Collection<String> knownNames;
    private final Map<String, List<String>> namesByBaseName = new HashMap<>();

    /** Filled on first use. */
    private final Map<String, List<String>> namesByUploadName = new HashMap<>();

    VideoNameResolver(Collection<String> known) {
        this.knownNames = known;
        known.forEach(name -> namesByBaseName
                .computeIfAbsent(getBaseName(toNfc(name)), part -> new ArrayList<>())
                .add(name));
    }

    /**
     * The longest known name that ends the path, else the one known name that the path ends, else the path itself;
     * all without extension.
     */
    String resolve(Path file, String path) {
        String requestedName = toNfc(EXTENSION.matcher(path).replaceFirst(""));
        List<String> candidates = namesByBaseName.getOrDefault(getBaseName(requestedName), List.of());
        String bestMatch = "";
        for (String name : candidates) {
            if (("/" + requestedName).endsWith("/" + toNfc(name)) && name.length() > bestMatch.length()) {
                bestMatch = name;
            }
        }
        if (!bestMatch.isEmpty()) {
            return bestMatch;
        }
        List<String> longer = candidates.stream()
                .filter(name -> toNfc(name).endsWith("/" + requestedName))
                .toList();
        if (longer.size() > 1) {
            throw new BadInputException(
                    file, "video '" + path + "' could be '" + longer.get(0) + "' or '" + longer.get(1) + "'");
        }
        return longer.isEmpty() ? requestedName : longer.get(0);
    }

    /** Like {@link #resolve}, for an upload, whose name has lost its punctuation and has underscores for spaces. */
    String resolveUpload(Path file, String fileName) {
        String name = resolve(file, fileName);
        if (namesByUploadName.isEmpty()) {
            knownNames.forEach(video -> namesByUploadName
                    .computeIfAbsent(toUploadName(video), _ -> new ArrayList<>())
                    .add(video));
        }
        List<String> matches =
                knownNames.contains(name) ? List.of(name) : namesByUploadName.getOrDefault(name, List.of());
        if (matches.size() > 1) {
            throw new BadInputException(
                    file, "video '" + fileName + "' could be '" + matches.get(0) + "' or '" + matches.get(1) + "'");
        }
        return matches.isEmpty() ? name : matches.getFirst();
    }

    /** For a file that names no video: the only known video, or else the one with the base name of {@code file}. */
    String resolveUnnamed(Path file) {
        return knownNames.size() == 1
                ? knownNames.iterator().next()
                : resolve(file, String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", ""));
    }

    /** Names are compared in Unicode NFC, because macOS stores file names decomposed. */
    public static String toNfc(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    public static boolean isVideo(String path) {
        return EXTENSION.matcher(path).find();
    }

    private static String toUploadName(String video) {
        return getBaseName(toNfc(video)).strip().replace(' ', '_').replaceAll("(?U)[^-\\w.]", "");
    }

    private static String getBaseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
