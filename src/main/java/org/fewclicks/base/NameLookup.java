package org.fewclicks.base;

import java.lang.reflect.AnnotatedElement;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Resolves the names that users type, and formats the message for an unknown one. */
public final class NameLookup {
    private static final int MAX_LISTED_NAMES = 8;

    private NameLookup() {}

    /** The {@link ExternalName} of a constant, such as {@code video-label}. */
    public static String toExternalName(Enum<?> constant) {
        try {
            return getExternalName(constant.getDeclaringClass().getField(constant.name()))
                    .value();
        } catch (NoSuchFieldException exception) {
            throw new AssertionError(exception);
        }
    }

    /** Throws an {@link IllegalStateException} if {@code element} is not annotated. */
    public static ExternalName getExternalName(AnnotatedElement element) {
        ExternalName name = element.getAnnotation(ExternalName.class);
        if (name == null) {
            throw new IllegalStateException(element + " needs an @ExternalName");
        }
        return name;
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String kind, String name) {
        List<E> constants = Arrays.asList(type.getEnumConstants());
        return constants.stream()
                .filter(constant -> toExternalName(constant).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new BadInputException(formatUnknownNameMessage(
                        kind,
                        name,
                        constants.stream().map(NameLookup::toExternalName).toList())));
    }

    /** Suggests the nearest of {@code knownNames}, and lists them if there are at most {@value #MAX_LISTED_NAMES}. */
    public static String formatUnknownNameMessage(String kind, String name, Collection<String> knownNames) {
        return "unknown " + kind + " '" + name + "'"
                + findNearest(name, knownNames)
                        .map(nearestName -> "; did you mean '" + nearestName + "'?")
                        .orElse("")
                + (knownNames.size() > 1 && knownNames.size() <= MAX_LISTED_NAMES
                        ? " (one of " + String.join(", ", knownNames) + ")"
                        : "");
    }

    /** Maps names that differ only in letter case or Unicode normalization form to the same string. */
    public static String foldCase(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }

    public static Optional<String> findNearest(String name, Collection<String> knownNames) {
        LevenshteinDistance editDistance = LevenshteinDistance.getDefaultInstance();
        String lowerCaseName = name.toLowerCase(Locale.ROOT);
        return knownNames.stream()
                .min(Comparator.<String>comparingInt(
                                knownName -> editDistance.apply(lowerCaseName, knownName.toLowerCase(Locale.ROOT)))
                        .thenComparing(Comparator.naturalOrder()));
    }
}
