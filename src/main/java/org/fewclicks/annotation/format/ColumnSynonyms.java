package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Other tools' names for the product's CSV columns. {@link CsvLayout} resolves those of {@code track}. */
final class ColumnSynonyms {
    private static final Map<String, Pattern> PATTERNS = Map.of(
            "video", Pattern.compile("(video|clip)[ _-]?(id|name|file|path)?|file[ _-]?name"),
            "frame", Pattern.compile("frame[ _-]?(id|no|num|number|index|idx)"),
            "label", Pattern.compile("(label|class|action|category)[ _-]?(name)?"),
            "x1", Pattern.compile("x[ _-]?min|xtl|left"),
            "y1", Pattern.compile("y[ _-]?min|ytl|top"),
            "x2", Pattern.compile("x[ _-]?max|xbr|right"),
            "y2", Pattern.compile("y[ _-]?max|ybr|bottom"),
            "score", Pattern.compile("conf|confidence|prob|probability"));

    private ColumnSynonyms() {}

    /** Renames each lower-case column that is the only synonym of a column that {@code columns} lacks. */
    static List<String> resolve(List<String> columns) {
        List<String> resolved = new ArrayList<>(columns);
        resolved.replaceAll(column -> {
            String name = column.replace(' ', '_').replace('-', '_');
            return CsvLayout.ALL_COLUMNS.contains(name) ? name : column;
        });
        PATTERNS.forEach((name, pattern) -> {
            List<String> synonyms =
                    columns.stream().filter(pattern.asMatchPredicate()).toList();
            if (!columns.contains(name) && synonyms.size() == 1) {
                resolved.set(columns.indexOf(synonyms.getFirst()), name);
            }
        });
        return resolved;
    }
}
