package org.fewclicks.evaluation;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.annotation.format.VideoNameResolver;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;

/**
 * Compares the names in the detections with those in the truth.
 *
 * @param kind "video" or "label"
 */
record NameConsistencyCheck(String kind, Set<String> known, Set<String> detected) {
    private static final int MAX_LISTED_NAMES = 3;
    private static final Pattern SEPARATORS = Pattern.compile("[-_/\\\\\\s]+");
    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+");

    /** Rejects detections that share no name with the truth, or that spell one of its names another way. */
    void validate() {
        if (!detected.isEmpty() && Collections.disjoint(known, detected)) {
            String name = detected.iterator().next();
            throw new BadInputException(
                    "the detections share no " + kind + " with the truth: they have '" + name + "', and the truth has '"
                            + NameLookup.findNearest(name, known).orElse("") + "'");
        }
        Map<String, String> unmatched = new HashMap<>();
        subtract(known, detected).forEach(name -> unmatched.putIfAbsent(normalizeName(name), name));
        for (String name : subtract(detected, known)) {
            String variant = unmatched.get(normalizeName(name));
            if (variant != null) {
                throw new BadInputException("the detections have the " + kind + " '" + name + "' where the truth has '"
                        + variant + "'; spell them alike");
            }
        }
    }

    Optional<String> describeUnknown(String description) {
        return formatWarning(description, subtract(detected, known));
    }

    Optional<String> describeUndetected(String description) {
        return formatWarning(description, subtract(known, detected));
    }

    static List<String> subtract(Set<String> names, Set<String> others) {
        return names.stream().filter(name -> !others.contains(name)).toList();
    }

    static Optional<String> formatWarning(String description, List<String> names) {
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(description + ": " + names.size()
                        + names.stream()
                                .limit(MAX_LISTED_NAMES)
                                .collect(Collectors.joining(
                                        "', '", " ('", names.size() > MAX_LISTED_NAMES ? "', ...)" : "')")));
    }

    /** Removes what tools and spreadsheets change: case, separators, a video's extension and leading zeros. */
    static String normalizeName(String name) {
        String baseName = VideoNameResolver.isVideo(name) ? FilenameUtils.removeExtension(name) : name;
        return LEADING_ZEROS
                .matcher(SEPARATORS.matcher(NameLookup.foldCase(baseName)).replaceAll("_"))
                .replaceFirst("");
    }
}
