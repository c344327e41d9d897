package org.fewclicks.annotation.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.fewclicks.base.BadInputException;

/**
 * AVA's action list, a protocol buffer in text form.
 *
 * @param names the class names by action id
 * @param modelLabeled whether the list is marked as belonging to a CSV file that includes model-labeled boxes
 */
record AvaLabelMap(SortedMap<Integer, String> names, boolean modelLabeled) {
    private static final String MODEL_LABELED_COMMENT = "# Includes model-labeled boxes.";
    private static final Pattern TOKEN =
            Pattern.compile("#.*|\\bname: *\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"|\\b(?:label_)?id: *(\\d{1,9})\\b|(})");

    static Path getSiblingPath(Path csvFile) {
        return csvFile.resolveSibling(PathUtils.getBaseName(csvFile) + ".pbtxt");
    }

    /** Reads the list that has the base name of {@code csvFile}; returns an empty list if there is none. */
    static AvaLabelMap readSibling(Path csvFile) {
        Path file = getSiblingPath(csvFile);
        return Files.isRegularFile(file) ? read(file) : new AvaLabelMap(new TreeMap<>(), false);
    }

    static AvaLabelMap read(Path file) {
        String text;
        try {
            text = Files.readString(file);
        } catch (IOException exception) {
            throw CsvCursor.createReadError(file, exception);
        }
        SortedMap<Integer, String> names = new TreeMap<>();
        String name = "";
        int id = -1;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            if (token.group(1) != null) {
                name = StringEscapeUtils.unescapeJava(token.group(1).replace("\\u", "u"));
            } else if (token.group(2) != null) {
                id = Integer.parseInt(token.group(2));
            } else if (token.group(3) != null && id >= 0) {
                if (names.put(id, name.isEmpty() ? Integer.toString(id) : name) != null) {
                    throw new BadInputException(file, "the action id " + id + " is listed twice");
                }
                name = "";
                id = -1;
            }
        }
        if (names.isEmpty()) {
            throw new BadInputException(file, "is not an AVA action list: no entry has an 'id:' or a 'label_id:'");
        }
        return new AvaLabelMap(names, text.contains(MODEL_LABELED_COMMENT));
    }

    /** Numbers {@code classes} from 1, unless all of them are action ids already. */
    static AvaLabelMap assignIds(List<String> classes, boolean modelLabeled) {
        boolean numeric = classes.stream().allMatch(label -> label.matches("[1-9]\\d{0,8}"));
        SortedMap<Integer, String> names = new TreeMap<>();
        classes.forEach(label -> names.put(numeric ? Integer.parseInt(label) : names.size() + 1, label));
        return new AvaLabelMap(names, modelLabeled);
    }

    /** Returns the name of action {@code id}, or its number if it is not listed. */
    String getLabel(int id) {
        return names.getOrDefault(id, Integer.toString(id));
    }

    /** Uses octal escapes, since the official parser splits a line at each quotation mark. */
    String format() {
        return names.entrySet().stream()
                .map(entry -> "label {\n  name: \""
                        + Pattern.compile("[\"\\\\\\p{Cntrl}]")
                                .matcher(entry.getValue())
                                .replaceAll(match ->
                                        "\\\\%03o".formatted((int) match.group().charAt(0)))
                        + "\"\n  label_id: " + entry.getKey() + "\n}\n")
                .collect(Collectors.joining("", modelLabeled ? MODEL_LABELED_COMMENT + "\n" : "", ""));
    }
}
