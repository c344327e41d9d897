package org.fewclicks.annotation.format;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.geometry.Size;

/** The {@code <meta>} element of a CVAT file: its tasks and its labels. */
final class CvatMetadata {
    private static final Pattern FRAME_STEP = Pattern.compile("step\\s*=\\s*([1-9]\\d{0,8})");

    private final CvatElements elements;
    private final ParseContext context;
    private final VideoNameResolver resolver;
    private final Map<String, CvatTask> tasksById = new LinkedHashMap<>();
    private final List<XmlElement> labelElements = new ArrayList<>();
    private final Map<String, String> actionAttributesByLabel = new HashMap<>();
    private boolean isProject;
    private boolean isExport;

    CvatMetadata(CvatElements elements, VideoNameResolver resolver) {
        this.elements = elements;
        this.context = elements.context();
        this.resolver = resolver;
    }

    /** A project continues the frame numbers from task to task, and restarts them with each subset. */
    void parse(XmlElement meta) {
        if (!tasksById.isEmpty()) {
            throw elements.createError(meta, "<meta> must come once, before the tracks");
        }
        isProject = meta.findChild("project").isPresent();
        isExport = meta.findChild("dumped").isPresent();
        XmlElement owner = meta.findChild("project")
                .or(() -> meta.findChild("task"))
                .or(() -> meta.findChild("job"))
                .orElse(meta);
        Map<String, Integer> offsetsBySubset = new HashMap<>();
        Map<String, List<String>> videosBySubset = new HashMap<>();
        for (XmlElement element : owner.findChild("tasks")
                .map(tasks -> tasks.listChildren("task"))
                .orElse(List.of(owner))) {
            String subset = element.findText("subset").orElse("");
            int offset = offsetsBySubset.getOrDefault(subset, 0);
            CvatTask task = parseTask(meta, element, offset);
            double size = elements.parseCount(element, "size").orElse(0);
            offsetsBySubset.put(
                    subset,
                    context.checkCount(
                            CvatElements.locate(element),
                            "the last frame",
                            offset + task.startFrame() + size * task.frameStep()));
            if (tasksById.put(element.findText("id").orElse(""), task) != null) {
                throw elements.createError(element, "two tasks have the same id");
            }
            videosBySubset
                    .computeIfAbsent(subset.toLowerCase(Locale.ROOT).replaceFirst("ing$", ""), _ -> new ArrayList<>())
                    .add(task.video());
        }
        if (videosBySubset.containsKey("train") && videosBySubset.containsKey("test")) {
            context.addSplit(new AnnotationSet.Split(
                    videosBySubset.get("train").stream().distinct().toList(),
                    videosBySubset.get("test").stream().distinct().toList()));
        }
        owner.findChild("labels")
                .ifPresent(labels -> labels.listChildren("label").forEach(this::parseLabel));
    }

    Collection<CvatTask> getTasks() {
        return tasksById.values();
    }

    List<XmlElement> getLabelElements() {
        return labelElements;
    }

    /** The task of a {@code <track>} or an {@code <image>}. */
    CvatTask findTask(XmlElement element) {
        if (tasksById.isEmpty()) {
            tasksById.put("", CvatTask.of(resolver.resolveUnnamed(context.file), Optional.empty(), Optional.empty()));
        }
        CvatTask task = tasksById.size() == 1
                ? tasksById.values().iterator().next()
                : tasksById.get(elements.requireAttribute(element, "task_id"));
        if (task == null) {
            throw elements.createError(element, "the task_id is not among the project's tasks");
        }
        return task;
    }

    int parseFrame(XmlElement shape, CvatTask task) {
        return context.checkFrame(CvatElements.locate(shape), elements.parseNumber(shape, "frame"), task.frameOffset());
    }

    /**
     * Whether the last shape of {@code track} stays visible to the end of its task. CVAT lists every frame of a track,
     * so that only holds in a file that lists just keyframes. It omits the closing shape of a single shape on the last
     * but one frame, and in the later tasks of a project.
     */
    boolean isLastShapeHeld(XmlElement track, CvatTask task) {
        List<XmlElement> shapes = track.children().stream()
                .filter(shape -> !shape.name().equals("attribute"))
                .sorted(Comparator.comparingInt(shape -> parseFrame(shape, task)))
                .toList();
        if (shapes.size() == 1) {
            return !isProject && !isExport;
        }
        return IntStream.range(1, shapes.size())
                .anyMatch(i -> elements.parseFlag(shapes.get(i - 1), "outside", false)
                        ? i == shapes.size() - 1
                        : parseFrame(shapes.get(i), task) - parseFrame(shapes.get(i - 1), task) > task.frameStep());
    }

    /** The action that {@code shape} holds in an attribute, if any. It also counts the attributes that are dropped. */
    Optional<String> parseAction(XmlElement shape, String label) {
        Optional<String> action = Optional.empty();
        for (XmlElement attribute : shape.listChildren("attribute")) {
            String name = attribute.findAttribute("name").orElse("");
            String value = attribute.content().toString();
            if (!ActionAttributes.isActionName(name) && !name.equals(actionAttributesByLabel.get(label))) {
                context.warnings.add("dropped attribute values", name.equals(CvatElements.STAMP_ATTRIBUTE) ? 0 : 1);
            } else if (ActionAttributes.isActionValue(value)) {
                if (action.isPresent()) {
                    throw elements.createError(
                            attribute, "'" + name + "' and another attribute both name an action; rename one");
                }
                action = Optional.of(value);
            }
        }
        return action;
    }

    private CvatTask parseTask(XmlElement meta, XmlElement task, int frameOffset) {
        String video = task.findText("source")
                .or(() -> meta.findText("source"))
                .or(() -> task.findText("name"))
                .map(path -> resolver.resolve(context.file, path))
                .orElseGet(() -> resolver.resolveUnnamed(context.file));
        Matcher filter = FRAME_STEP.matcher(task.findText("frame_filter").orElse(""));
        int frameStep = filter.find() ? Integer.parseInt(filter.group(1)) : 1;
        int startFrame = elements.parseCount(task, "start_frame").orElse(0);
        double size = elements.parseCount(task, "size").orElse(0);
        int endFrame = context.checkCount(
                CvatElements.locate(task),
                "the last frame",
                elements.parseCount(task, "stop_frame").map(stop -> stop + 1.0).orElse(startFrame + frameStep * size));
        Optional<Size> frameSize = task.findChild("original_size")
                .or(() -> meta.findChild("original_size"))
                .map(element -> context.checkSize(
                        CvatElements.locate(element),
                        elements.parseCount(element, "width").orElse(0),
                        elements.parseCount(element, "height").orElse(0)));
        return new CvatTask(
                video,
                frameSize,
                frameOffset,
                startFrame,
                frameStep,
                endFrame,
                !task.name().equals("job") && startFrame == 0 && frameStep == 1 && endFrame > 0,
                task.findText("mode").orElse("").equals("annotation"));
    }

    /** The classes are the values of a label's action attribute, or else the label itself. */
    private void parseLabel(XmlElement element) {
        Optional<String> label = element.findText("name");
        if (label.isEmpty() || element.findText("parent").isPresent()) {
            return;
        }
        labelElements.add(element);
        List<XmlElement> attributes = element.findChild("attributes")
                .map(all -> all.listChildren("attribute"))
                .orElse(List.of());
        List<XmlElement> choices = attributes.stream()
                .filter(attribute -> attribute.findText("mutable").orElse("").equalsIgnoreCase("true")
                        && attribute.findText("input_type").orElse("").matches("select|radio"))
                .toList();
        Optional<XmlElement> actionAttribute = attributes.stream()
                .filter(attribute ->
                        ActionAttributes.isActionName(attribute.findText("name").orElse("")))
                .findFirst()
                .or(() -> choices.stream()
                        .filter(_ -> choices.size() == 1 && ActionAttributes.isActorLabel(label.get()))
                        .findFirst());
        if (actionAttribute.isEmpty()) {
            context.addClass(label.get());
        } else {
            actionAttributesByLabel.put(
                    label.get(), actionAttribute.get().findText("name").orElse(""));
            actionAttribute
                    .get()
                    .findText("values")
                    .orElse("")
                    .lines()
                    .filter(ActionAttributes::isActionValue)
                    .forEach(context::addClass);
        }
    }
}
