package org.fewclicks.api.workspace;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.Optional;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Point;

/**
 * One user action on the labels. An {@code id} is that of a {@link VideoLabels} entry, and changes with its content, so
 * an edit of an entry that another client has changed is refused.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface LabelEdit {
    /** An edit of the labels of one video. */
    sealed interface VideoEdit extends LabelEdit {
        String video();
    }

    @JsonTypeName("add-click")
    record AddClick(String video, String label, int frame, Point point) implements VideoEdit {}

    @JsonTypeName("add-box")
    record AddBox(String video, String label, int frame, Box box) implements VideoEdit {}

    /** Draws or replaces the box of an instance on one frame. */
    @JsonTypeName("set-box")
    record SetBox(String video, String id, int frame, Box box) implements VideoEdit {}

    /** Replaces those time ranges of an instance that {@code frames} overlaps. */
    @JsonTypeName("set-extent")
    record SetExtent(String video, String id, FrameInterval frames) implements VideoEdit {}

    @JsonTypeName("relabel")
    record Relabel(String video, String id, String label) implements VideoEdit {}

    /** Deletes an instance, a rejection or a marked range. */
    @JsonTypeName("delete")
    record Delete(String video, String id) implements VideoEdit {}

    /**
     * Marks frames as reviewed or empty, for all classes.
     *
     * @param frames empty for the whole video
     */
    @JsonTypeName("mark")
    record Mark(String video, Optional<FrameInterval> frames, ReviewedRange.Status status) implements VideoEdit {}

    @JsonTypeName("add-class")
    record AddClass(String label) implements LabelEdit {}

    @JsonTypeName("rename-class")
    record RenameClass(String label, String newLabel) implements LabelEdit {}

    /** Only an unused class can be deleted. */
    @JsonTypeName("delete-class")
    record DeleteClass(String label) implements LabelEdit {}
}
