package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The labels and attributes that a CVAT task must define before it accepts a file. */
final class CvatLabelSchema {
    /** Each label, with the values of its action attribute if it is an actor's. */
    private final Map<String, Set<String>> actionsByLabel = new LinkedHashMap<>();

    private final Set<String> stampedLabels = new HashSet<>();

    CvatLabelSchema(AnnotationSet annotations) {
        Set<String> actorActions = new HashSet<>();
        for (AnnotatedTrack track : annotations.tracks()) {
            Set<String> actions = actionsByLabel.computeIfAbsent(
                    track.actor().map(AnnotatedTrack.Actor::label).orElse(track.label()), _ -> new LinkedHashSet<>());
            if (track.actor().isPresent()) {
                actions.add(track.label());
                actorActions.add(track.label());
            }
        }
        annotations.getAllClasses().stream()
                .filter(label -> !actorActions.contains(label))
                .forEach(label -> actionsByLabel.putIfAbsent(label, new LinkedHashSet<>()));
    }

    /** Declares the label of {@code track}, with the actions and the stamps that its shapes hold in attributes. */
    void declareLabel(XmlElement track) {
        track.findAttribute("label").ifPresent(label -> {
            Set<String> actions = actionsByLabel.computeIfAbsent(label, _ -> new LinkedHashSet<>());
            track.children().stream()
                    .flatMap(shape -> shape.listChildren("attribute").stream())
                    .forEach(attribute -> {
                        String name = attribute.findAttribute("name").orElse("");
                        if (name.equals(CvatElements.STAMP_ATTRIBUTE)) {
                            stampedLabels.add(label);
                        } else if (name.equals(CvatTrackWriter.ACTION_ATTRIBUTE)) {
                            actions.add(attribute.content().toString());
                        }
                    });
        });
    }

    /** The {@code <label>} elements of a file's metadata. */
    List<XmlElement> toElements() {
        List<XmlElement> labels = new ArrayList<>();
        actionsByLabel.forEach((name, actions) -> {
            XmlElement label = XmlElement.of("label");
            label.addChild("name", name);
            XmlElement attributes = label.addChild("attributes");
            if (!actions.isEmpty()) {
                addAttribute(attributes, CvatTrackWriter.ACTION_ATTRIBUTE, "select", List.copyOf(actions));
            }
            if (stampedLabels.contains(name)) {
                addAttribute(attributes, CvatElements.STAMP_ATTRIBUTE, "text", List.of(""));
            }
            labels.add(label);
        });
        return labels;
    }

    /** {@code labels} as the JSON that the Raw tab of CVAT's label editor accepts. */
    static String toJson(Collection<XmlElement> labels) {
        ArrayNode json = JsonNodeFactory.instance.arrayNode();
        for (XmlElement label : labels) {
            ArrayNode attributes = json.addObject()
                    .put("name", label.findText("name").orElse(""))
                    .put("type", label.findText("type").orElse("any"))
                    .putArray("attributes");
            for (XmlElement attribute :
                    label.findChild("attributes").map(XmlElement::children).orElse(List.of())) {
                Stream.of(attribute.findText("values").orElse("").split("\n", -1))
                        .forEach(attributes
                                .addObject()
                                .put("name", attribute.findText("name").orElse(""))
                                .put(
                                        "mutable",
                                        attribute.findText("mutable").orElse("").equalsIgnoreCase("true"))
                                .put(
                                        "input_type",
                                        attribute.findText("input_type").orElse("text"))
                                .put(
                                        "default_value",
                                        attribute.findText("default_value").orElse(""))
                                .putArray("values")::add);
            }
        }
        return json.toString();
    }

    private static void addAttribute(XmlElement attributes, String name, String inputType, List<String> values) {
        XmlElement attribute = attributes.addChild("attribute");
        attribute.addChild("name", name);
        attribute.addChild("mutable", "True");
        attribute.addChild("input_type", inputType);
        attribute.addChild("default_value", values.getFirst());
        attribute.addChild("values", String.join("\n", values));
    }
}
