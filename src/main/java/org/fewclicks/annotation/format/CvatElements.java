package org.fewclicks.annotation.format;

import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;

/** Parses the attributes of CVAT's XML elements. Each error names the file and the element's line. */
record CvatElements(ParseContext context) {
    /** The name of the CVAT attribute that holds a {@link BoxStamp}. */
    static final String STAMP_ATTRIBUTE = "fewclicks";

    Box parseBox(XmlElement shape) {
        return context.checkBox(
                locate(shape),
                parseNumber(shape, "xtl"),
                parseNumber(shape, "ytl"),
                parseNumber(shape, "xbr"),
                parseNumber(shape, "ybr"));
    }

    /** Empty, with a warning, for a shape of several points. */
    Optional<Point> parsePoint(XmlElement shape) {
        String points = requireAttribute(shape, "points");
        if (points.contains(";")) {
            context.warnings.add("dropped shapes of several points, which mark no single position");
            return Optional.empty();
        }
        String[] coordinates = points.split(",", -1);
        if (coordinates.length != 2) {
            throw createError(shape, "points=\"" + points + "\" is not x,y");
        }
        return Optional.of(new Point(parseNumber(shape, "x", coordinates[0]), parseNumber(shape, "y", coordinates[1])));
    }

    /** The non-negative integer in the element {@code childName}, if there is one. */
    Optional<Integer> parseCount(XmlElement parent, String childName) {
        return parent.findText(childName)
                .map(text -> context.checkCount(locate(parent), childName, parseNumber(parent, childName, text)));
    }

    boolean parseFlag(XmlElement shape, String name, boolean defaultValue) {
        String value =
                shape.findAttribute(name).orElse(Boolean.toString(defaultValue)).strip();
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "1", "true" -> true;
            case "0", "false" -> false;
            default -> throw createError(shape, name + " is '" + value + "', not 0 or 1");
        };
    }

    double parseNumber(XmlElement element, String name) {
        return parseNumber(element, name, requireAttribute(element, name));
    }

    double parseNumber(XmlElement element, String name, double defaultValue) {
        return element.findAttribute(name).isPresent() ? parseNumber(element, name) : defaultValue;
    }

    String requireAttribute(XmlElement element, String name) {
        return element.findAttribute(name)
                .filter(value -> !value.isBlank())
                .orElseThrow(() -> createError(element, "<" + element.name() + "> has no " + name));
    }

    /** Reports the message of {@link VideoMetadataProvider#findPlacementError} with the line of {@code shape}. */
    void checkPlacement(VideoMetadataProvider provider, XmlElement shape, String video, int frame, Box box) {
        provider.findPlacementError(video, frame, box).ifPresent(cause -> {
            throw createError(shape, cause);
        });
    }

    BadInputException createError(XmlElement element, String cause) {
        return new BadInputException(context.file, element.line(), cause);
    }

    static String locate(XmlElement element) {
        return "line " + element.line();
    }

    private double parseNumber(XmlElement element, String name, String text) {
        double number = NumberUtils.toDouble(text, Double.NaN);
        if (!Double.isFinite(number)) {
            throw createError(element, name + " is '" + text + "', not a number");
        }
        return number;
    }
}
