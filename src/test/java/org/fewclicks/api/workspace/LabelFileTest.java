package org.fewclicks.api.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.Point;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Imports, and changes to the label file by other programs. */
class LabelFileTest {
    private static final String HEADER = "video,frame,label,track,x,y\n";

    @TempDir
    Path directory;

    private WorkspaceFixture fixture;

    @BeforeEach
    void createVideos() throws IOException {
        fixture = WorkspaceFixture.create(directory);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "video;frame;label;x;y\na;3;wave;1,5;2\n",
                "video,frame,label,x,y,notes\na,3,wave,1,2,check this\n",
                "video_id,frame_idx,class,x,y\na.mp4,3,wave,1,2\n",
                "video,label,start_seconds,end_seconds\na,wave,0.1,0.3\n"
            })
    void aTableInAnotherLayoutIsImportedOnce(String content) throws IOException {
        assertImportedOnce(Files.writeString(directory.resolve("given.csv"), content));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cvat.xml", "label-studio.json"})
    void anotherToolsFileIsImportedOnce(String name) throws IOException {
        Files.writeString(fixture.getLabelFile(), "video,frame,label,x1,y1,x2,y2\na,3,wave,1,2,20,30\n");
        AnnotationExporter.convert(
                fixture.getLabelFile(),
                Optional.empty(),
                directory.resolve(name),
                Optional.empty(),
                Optional.empty(),
                new VideoDirectory(fixture.getVideoDirectory(), new Cache(directory.resolve("cache"))));

        assertImportedOnce(directory.resolve(name));
    }

    @Test
    void filesThatHoldNoLabelsAreRefused() throws IOException {
        Path detections = Files.writeString(
                directory.resolve("found.csv"), "video,frame,label,x1,y1,x2,y2,score\na,0,wave,1,1,5,5,0.5\n");
        Path footage = fixture.getVideoDirectory().resolve("a.mp4");

        assertThatThrownBy(() -> fixture.open(detections, Optional.empty())).hasMessageContaining("holds detections");
        assertThatThrownBy(() -> fixture.open(footage, Optional.empty())).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> fixture.open(directory.resolve("new.xml"), Optional.empty()))
                .hasMessageContaining("end the name in .csv");
        assertThatThrownBy(() -> fixture.open(fixture.getLabelFile(), Optional.of(footage)))
                .hasMessageContaining("is not replaced");
        assertThatThrownBy(() -> fixture.open(fixture.getLabelFile(), Optional.of(fixture.getLabelFile())))
                .hasMessageContaining("both");
        assertThat(directory).isDirectoryNotContaining("glob:**.fewclicks.csv");
    }

    @Test
    void labelsOfMissingVideosStay() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "gone,9,wave,0,1,2\n");
        try (Workspace workspace = fixture.open()) {
            addClick(workspace, 1);

            assertThat(workspace.readStatus().notices())
                    .singleElement()
                    .asString()
                    .contains("'gone'");
            assertThat(fixture.readClickFrames()).containsExactly(9, 1);
        }
    }

    @Test
    void rowsThatAnotherProgramAddsAreKept() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
        try (Workspace workspace = fixture.open();
                Workspace otherServer = fixture.open()) {
            Files.writeString(fixture.getLabelFile(), "a,2,wave,1,1,2\n", StandardOpenOption.APPEND);
            addClick(workspace, 3);
            addClick(otherServer, 4);
            addClick(workspace, 5);

            assertThat(fixture.readClickFrames()).containsExactly(1, 2, 3, 4, 5);
            assertThat(workspace.readStatus().notices()).isEmpty();
        }
    }

    @Test
    void labelsThatAStaleCopyReplacesAreBackedUpAndRestorable() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
        try (Workspace workspace = fixture.open()) {
            addClick(workspace, 2);
            String confirmed = Files.readString(fixture.getLabelFile());
            Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\na,9,wave,1,1,2\n");

            assertThat(workspace.readStatus().restorableCount()).isOne();
            assertThat(directory.resolve("labels.backup-1.csv")).hasContent(confirmed);
            workspace.restoreLabels("tab");
            assertThat(fixture.readClickFrames()).containsExactly(1, 9, 2);
        }
    }

    @Test
    void aDeletedFileCanBeRestored() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
        try (Workspace workspace = fixture.open()) {
            Files.delete(fixture.getLabelFile());

            workspace.restoreLabels("tab");

            assertThat(fixture.readClickFrames()).containsExactly(1);
        }
    }

    @Test
    void anUnreadableFileIsNotReplaced() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
        try (Workspace workspace = fixture.open()) {
            Files.writeString(fixture.getLabelFile(), HEADER + "a,one,wave,0,1,2\n");

            assertThatThrownBy(() -> addClick(workspace, 2)).hasMessageContaining("labels.csv:2");
            assertThat(workspace.readStatus().labelError().orElseThrow()).contains("labels.csv:2");
            assertThat(fixture.getLabelFile()).content().contains("one");

            Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
            addClick(workspace, 2);
            assertThat(fixture.readClickFrames()).containsExactly(1, 2);
        }
    }

    @Test
    void aColumnThatAnotherProgramAddsIsBackedUp() throws IOException {
        Files.writeString(fixture.getLabelFile(), HEADER + "a,1,wave,0,1,2\n");
        try (Workspace workspace = fixture.open()) {
            String edited = "video,frame,label,track,x,y,notes\na,1,wave,0,1,2,unsure\n";
            Files.writeString(fixture.getLabelFile(), edited);

            addClick(workspace, 2);

            assertThat(directory.resolve("labels.backup-1.csv")).hasContent(edited);
            assertThat(fixture.readClickFrames()).containsExactly(1, 2);
        }
    }

    private void assertImportedOnce(Path given) throws IOException {
        byte[] original = Files.readAllBytes(given);
        for (int expectedCount = 2; expectedCount <= 3; expectedCount++) {
            try (Workspace workspace = fixture.open(given, Optional.empty())) {
                addClick(workspace, 11);

                assertThat(workspace.readStatus().notices())
                        .anyMatch(notice -> notice.contains(given + ".fewclicks.csv"));
                assertThat(LabelFiles.read(Path.of(given + ".fewclicks.csv"), VideoMetadataProvider.UNKNOWN)
                                .tracks())
                        .hasSize(expectedCount);
            }
        }
        assertThat(given).hasBinaryContent(original);
    }

    private static void addClick(Workspace workspace, int frame) {
        workspace.applyEdit("tab", new LabelEdit.AddClick("a", "wave", frame, new Point(5, 5)));
    }
}
