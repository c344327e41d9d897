package org.fewclicks.api.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.PointInstance;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.base.BadInputException;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits and their undo histories, as the label file shows them. */
class LabelEditingTest {
    private static final String TAB = "first";
    private static final String OTHER_TAB = "second";
    private static final Point POINT = new Point(10, 20.5);

    private WorkspaceFixture fixture;
    private Workspace workspace;

    @BeforeEach
    void openWorkspace(@TempDir Path directory) throws IOException {
        fixture = WorkspaceFixture.create(directory);
        workspace = fixture.open();
        workspace.applyEdit(TAB, new LabelEdit.AddClass("wave"));
        workspace.applyEdit(TAB, new LabelEdit.AddClass("=\"high\", jump"));
    }

    @AfterEach
    void closeWorkspace() {
        workspace.close();
    }

    @Test
    void eachEditIsSavedAndCanBeUndoneAndRedone() throws IOException {
        List<UnaryOperator<String>> steps = Stream.<Function<String, LabelEdit>>of(
                        _ -> new LabelEdit.AddClick("a", "wave", 4, POINT),
                        id -> new LabelEdit.SetBox("a", id, 5, new Box(1, 2, 30, 40)),
                        id -> new LabelEdit.SetBox("a", id, 2, new Box(2, 2, 30, 40)),
                        id -> new LabelEdit.SetExtent("a", id, new FrameInterval(1, 6)),
                        id -> new LabelEdit.Relabel("a", id, "=\"high\", jump"),
                        _ -> new LabelEdit.RenameClass("wave", "Wave"),
                        _ -> new LabelEdit.Mark("a", Optional.of(new FrameInterval(8, 11)), ReviewedRange.Status.EMPTY),
                        _ -> new LabelEdit.AddBox("b", "Wave", 0, new Box(0, 0, 5, 5)),
                        id -> new LabelEdit.Delete("b", id),
                        _ -> new LabelEdit.DeleteClass("Wave"))
                .<UnaryOperator<String>>map(step ->
                        id -> workspace.applyEdit(TAB, step.apply(id)).id().orElse(""))
                .toList();
        List<String> contents = new ArrayList<>(List.of(readLabelFile()));
        String id = "";
        for (UnaryOperator<String> step : steps) {
            id = step.apply(id);
            contents.add(readLabelFile());
        }
        assertThat(contents.getLast()).isEqualTo("""
                video,frame,label,track,x1,y1,x2,y2,x,y,start_frame,end_frame,status
                a,2,"'=""high"", jump",0,2,2,30,40,,,1,6,
                a,5,"'=""high"", jump",0,1,2,30,40,,,1,6,
                a,4,"'=""high"", jump",0,,,,,10,20.5,1,6,
                a,,,,,,,,,,8,11,empty
                """);

        for (String expected : contents.reversed().subList(1, contents.size())) {
            workspace.undo(TAB);
            assertThat(readLabelFile().lines())
                    .containsExactlyInAnyOrderElementsOf(expected.lines().toList());
        }
        for (String expected : contents.subList(1, contents.size())) {
            workspace.redo(TAB);
            assertThat(readLabelFile().lines())
                    .containsExactlyInAnyOrderElementsOf(expected.lines().toList());
        }
        assertThatThrownBy(() -> workspace.redo(TAB)).hasMessage("there is nothing to redo");
    }

    @Test
    void invalidEditsChangeNothing() throws IOException {
        String id = addClick(TAB, 4);
        String before = readLabelFile();
        Map.<LabelEdit, String>ofEntries(
                        Map.entry(new LabelEdit.AddClick("a", "wave", 12, POINT), "has frames 0 to 11"),
                        Map.entry(new LabelEdit.AddClick("a", "wave", -1, POINT), "has frames 0 to 11"),
                        Map.entry(new LabelEdit.AddClick("a", "wave", 0, new Point(65, 0)), "lies outside"),
                        Map.entry(new LabelEdit.AddClick("a", "wave", 0, new Point(Double.NaN, 0)), "finite"),
                        Map.entry(new LabelEdit.AddClick("../videos/a", "wave", 0, POINT), "video"),
                        Map.entry(new LabelEdit.AddClick("a", "run", 0, POINT), "renamed or deleted"),
                        Map.entry(new LabelEdit.SetBox("a", id, 4, new Box(5, 5, 5, 9)), "positive width"),
                        Map.entry(new LabelEdit.SetExtent("a", id, new FrameInterval(5, 9)), "must include frame 4"),
                        Map.entry(
                                new LabelEdit.Mark("a", Optional.empty(), ReviewedRange.Status.EMPTY),
                                "marked as empty"),
                        Map.entry(new LabelEdit.AddClass(" WAVE "), "already a class 'wave'"),
                        Map.entry(new LabelEdit.AddClass(" "), "1 to 100 characters"),
                        Map.entry(new LabelEdit.AddClass("a\nb"), "control characters"),
                        Map.entry(new LabelEdit.AddClass("suggested-frame"), "reserved"),
                        Map.entry(new LabelEdit.DeleteClass("wave"), "in use"))
                .forEach((edit, message) -> assertThatThrownBy(() -> workspace.applyEdit(TAB, edit))
                        .isInstanceOfAny(BadInputException.class, EditConflictException.class)
                        .hasMessageContaining(message));

        assertThat(readLabelFile()).isEqualTo(before);
    }

    @Test
    void anEditOfALabelThatAnotherClientChangedIsRefused() {
        String id = addClick(TAB, 4);
        workspace.applyEdit(OTHER_TAB, new LabelEdit.SetBox("a", id, 6, new Box(1, 1, 9, 9)));

        assertThatThrownBy(() -> workspace.applyEdit(TAB, new LabelEdit.Delete("a", id)))
                .isInstanceOf(EditConflictException.class);
        assertThatThrownBy(() -> workspace.undo(TAB)).isInstanceOf(EditConflictException.class);
        assertThat(fixture.readClickFrames()).containsExactly(4, 6);
    }

    @Test
    void undoingADeletionKeepsALabelThatReusedItsTrack() {
        workspace.applyEdit(TAB, new LabelEdit.Delete("a", addClick(TAB, 4)));
        addClick(OTHER_TAB, 7);

        workspace.undo(TAB);

        assertThat(workspace.readContent("a").labels().instances()).hasSize(2);
        assertThat(fixture.readClickFrames()).containsExactly(7, 4);
    }

    @Test
    void concurrentClientsLoseNoLabel() {
        IntStream.range(0, 48).parallel().forEach(i -> addClick("tab " + i, i % 12));

        assertThat(fixture.readClickFrames()).hasSize(48);
    }

    @Test
    void classesKeepTheirOrderAfterARestart() {
        workspace.applyEdit(TAB, new LabelEdit.AddClass("unused"));
        workspace.applyEdit(TAB, new LabelEdit.AddClick("a", "=\"high\", jump", 1, POINT));
        addClick(TAB, 2);

        try (Workspace reopened = fixture.open()) {
            assertThat(reopened.readStatus().classes())
                    .extracting(Workspace.ClassCount::label)
                    .containsExactly("wave", "=\"high\", jump", "unused");
        }
    }

    @Test
    void anAnswerThatTwoClientsGiveIsStoredOnce() {
        Tube tube = Tube.still(2, 8, new Box(10, 10, 30, 40));
        ReviewItem item = new ReviewItem(
                "a", FrameInterval.of(tube), Optional.of(Event.of(Detection.of("a", "wave", "7", tube, 0.5))), 1);

        AnnotationSet accepted = new LabelEditor(new LabelEditor(AnnotationSet.EMPTY).acceptEvent(item, "jump", 3))
                .acceptEvent(item, "jump", 6);
        AnnotationSet rejected =
                new LabelEditor(new LabelEditor(AnnotationSet.EMPTY).rejectItem(item)).rejectItem(item);

        assertThat(accepted.getPoints())
                .containsExactly(new PointInstance("a", "jump", "0", List.of(new FramePoint(3, new Point(20, 25)))));
        assertThat(rejected.rejections()).containsExactly(item.toRejection("0"));
    }

    private String addClick(String clientId, int frame) {
        return workspace
                .applyEdit(clientId, new LabelEdit.AddClick("a", "wave", frame, POINT))
                .id()
                .orElseThrow();
    }

    private String readLabelFile() throws IOException {
        return Files.readString(fixture.getLabelFile());
    }
}
