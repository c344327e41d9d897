package org.fewclicks.experiment;

import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.NameLookup;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A YAML node with its file and line. Scalars stay strings until converted, so {@code no} is never coerced to false. */
final class YamlNode {
    private static final int MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_NESTING_DEPTH = 20;

    private final Path file;
    private final int line;
    private final String name;
    private final Node node;

    private YamlNode(Path file, int line, String name, Node node) {
        this.file = file;
        this.line = line;
        this.name = name;
        this.node = node;
    }

    static YamlNode read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(MAX_NESTING_DEPTH);
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new BadInputException(
                        file, "has " + Files.size(file) + " bytes; the limit for a definition is 1 MB");
            }
            Node root = new Yaml(options).compose(text);
            if (root == null) {
                throw new BadInputException(file, "is empty");
            }
            return new YamlNode(file, getLine(root), "a definition", root);
        } catch (MarkedYAMLException syntaxError) {
            String context = syntaxError.getContext() == null || syntaxError.getContextMark() == null
                    ? ""
                    : " (" + syntaxError.getContext() + " on line "
                            + (syntaxError.getContextMark().getLine() + 1) + ")";
            throw new BadInputException(
                            file,
                            syntaxError.getProblemMark().getLine() + 1L,
                            "not YAML: " + syntaxError.getProblem() + context)
                    .withCause(syntaxError);
        } catch (YAMLException failure) {
            throw new BadInputException(
                            file,
                            failure.getCause() instanceof CharacterCodingException
                                    ? "is not UTF-8; save it as that"
                                    : "not YAML: " + failure.getMessage())
                    .withCause(failure);
        } catch (IOException failure) {
            throw new BadInputException(file, "cannot be read (" + failure + ")").withCause(failure);
        }
    }

    /** {@code FILE:LINE}, the prefix of error messages. */
    String getLocation() {
        return file + ":" + line;
    }

    BadInputException createError(String message) {
        return new BadInputException(file, line, message);
    }

    boolean isNull() {
        return node.getTag().equals(Tag.NULL);
    }

    boolean isList() {
        return node instanceof SequenceNode;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    String asText() {
        if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
            return scalar.getValue().strip().replaceAll("\\s+", " ");
        }
        throw createError(name + (node instanceof ScalarNode ? " has no value" : " must be a single value"));
    }

    double asNumber() {
        return parse(text -> SettingsBinder.parseNumber(name, text).doubleValue());
    }

    boolean asBoolean() {
        return parse(text -> SettingsBinder.parseBoolean(name, text));
    }

    /** Applies {@code parser} to the scalar, and adds this node's location to its errors. */
    <T> T parse(Function<String, T> parser) {
        return parseWithLocation(asText(), parser);
    }

    <T> T parseWithLocation(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (BadInputException error) {
            throw createError(String.valueOf(error.getMessage())).withCause(error);
        }
    }

    String requireOneOf(String kind, Collection<String> allowed) {
        if (!allowed.contains(asText())) {
            throw createError(NameLookup.formatUnknownNameMessage(kind, asText(), allowed));
        }
        return asText();
    }

    /** The items of a sequence, which must not be empty. Any other node is its own single item. */
    List<YamlNode> getItems() {
        if (!(node instanceof SequenceNode list)) {
            return List.of(this);
        }
        if (list.getValue().isEmpty()) {
            throw createError(name + " is an empty list");
        }
        return list.getValue().stream()
                .map(item -> new YamlNode(file, getLine(item), name, item))
                .toList();
    }

    /** As {@link #getItems}, but an empty sequence is allowed. */
    <T> List<T> mapItems(Function<YamlNode, T> read) {
        return node instanceof SequenceNode list && list.getValue().isEmpty()
                ? List.of()
                : getItems().stream().map(read).toList();
    }

    Map<String, YamlNode> getEntries() {
        if (!(node instanceof MappingNode mapping)) {
            throw createError(name + " must hold 'key: value' pairs");
        }
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        for (NodeTuple pair : mapping.getValue()) {
            int keyLine = getLine(pair.getKeyNode());
            String key = new YamlNode(file, keyLine, "a key", pair.getKeyNode()).asText();
            YamlNode value = new YamlNode(file, keyLine, key, pair.getValueNode());
            YamlNode earlier = entries.put(key, value);
            if (earlier != null) {
                throw value.createError(key + " is given twice, first on line " + earlier.line);
            }
        }
        return entries;
    }

    /** The entries of a mapping that may have only these keys. */
    Fields getFields(Collection<String> allowed) {
        Map<String, YamlNode> entries = getEntries();
        entries.forEach((key, value) -> {
            if (!allowed.contains(key)) {
                throw value.createError(NameLookup.formatUnknownNameMessage("key", key, allowed));
            }
        });
        return new Fields(this, entries);
    }

    Fields getFields(String... allowed) {
        return getFields(List.of(allowed));
    }

    private static int getLine(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    record Fields(YamlNode owner, Map<String, YamlNode> entries) {
        Optional<YamlNode> find(String key) {
            return Optional.ofNullable(entries.get(key)).filter(value -> !value.isNull());
        }

        YamlNode get(String key) {
            return find(key).orElseThrow(() -> owner.createError("'" + key + "' is missing"));
        }

        String getTextOrEmpty(String key) {
            return find(key).map(YamlNode::asText).orElse("");
        }

        <T> List<T> readList(String key, Function<YamlNode, T> read) {
            return find(key).map(value -> value.mapItems(read)).orElse(List.of());
        }

        Fields withOverrides(Fields overrides) {
            Map<String, YamlNode> merged = new LinkedHashMap<>(entries);
            merged.putAll(overrides.entries);
            return new Fields(owner, merged);
        }
    }
}
