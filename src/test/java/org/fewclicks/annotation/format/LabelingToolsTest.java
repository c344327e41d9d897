package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.node.ObjectNode;

/** Round trips through a running Label Studio and through Datumaro, which {@code src/test/sh/with-tools} provides. */
@Tag("tools")
class LabelingToolsTest {
    private static final List<String> VIDEO_NAMES = List.of("a", "day 1/b");
    private static final StubVideos VIDEOS = new StubVideos(VIDEO_NAMES, 30, frame -> frame * 1.001 / 30);
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void labelStudioImportsAndExportsAnnotationsAndPredictions(int seed) throws Exception {
        Set<Capability> capabilities = AnnotationFormats.LABEL_STUDIO.getCapabilities();
        AnnotationSet expected = new RandomAnnotations(seed, capabilities, VIDEO_NAMES, 30).generate();
        Path file = directory.resolve("tasks.json");
        // With only a frame size, the tasks state no length or frame rate.
        List<String> warnings = AnnotationExporter.write(
                file,
                AnnotationFormats.LABEL_STUDIO,
                expected,
                seed % 2 == 0 ? VIDEOS : VideoMetadataProvider.ofSize(StubVideos.SIZE));

        String project = importTasks(file, warnings);

        assertThat(RandomAnnotations.listFacts(exportTasks(project), capabilities))
                .containsExactlyElementsOf(RandomAnnotations.listFacts(expected, capabilities));
    }

    @Test
    void labelStudioKeepsSuggestionsAsPredictionsOfUnlabeledTasks() throws Exception {
        AnnotationSet labels = AnnotationSet.of(
                List.of(new Instance("a", "run", "0", Tube.still(3, 9, new Box(1, 2, 30, 40)))), List.of(), List.of());
        Path file = directory.resolve("next.json");
        List<String> warnings = new SuggestionWriter(VIDEOS, List.of(), _ -> labels)
                .write(
                        file,
                        List.of(
                                new SuggestionWriter.Suggestion("a", 20, 1),
                                new SuggestionWriter.Suggestion("day 1/b", 5, 1)));

        String project = importTasks(file, warnings);

        JsonNode summary = JSON.readTree(send(project + "/", HttpRequest.newBuilder()));
        assertThat(summary.path("task_number").asInt()).isEqualTo(2);
        assertThat(summary.path("num_tasks_with_annotations").asInt()).isEqualTo(1);
        assertThat(summary.path("total_predictions_number").asInt()).isEqualTo(2);
        AnnotationSet exported = exportTasks(project);
        assertThat(exported.getBoxes()).isEqualTo(labels.getBoxes());
        assertThat(exported.detections()).isEmpty();
    }

    @Test
    void datumaroReadsEachCvatFile() throws Exception {
        Path csv = Files.writeString(directory.resolve("labels.csv"), """
                video,frame,label,track,x1,y1,x2,y2,x,y,source,start_frame,end_frame,actor,actor_label
                a,2,walk,0,0,0,10,10,,,drawn,2,4,p,person
                a,3,walk,0,1,0,11,10,,,interpolated,2,4,p,person
                a,4,walk,0,2,0,12,10,,,drawn,2,4,p,person
                day 1/b,29,jump,0,,,,,5,6,,,,,
                day 1/b,,wave,0,,,,,,,,7,8,,
                """);
        AnnotationExporter.convert(
                csv, Optional.empty(), directory.resolve("tasks.xml"), Optional.empty(), Optional.empty(), VIDEOS);

        // Datumaro requires a file for each tagged frame, but does not open it.
        Path images = Files.createDirectories(directory.resolve("tasks/day 1/images"));
        Files.createFile(images.resolve("frame_000007"));
        Files.createFile(images.resolve("frame_000008"));

        Process datumaro = new ProcessBuilder(
                        System.getenv("DATUMARO") + "/bin/python",
                        "src/test/python/read_cvat.py",
                        directory.resolve("tasks/a.xml").toString(),
                        directory.resolve("tasks/day 1/b.xml").toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();

        assertThat(datumaro.inputReader(StandardCharsets.UTF_8).readAllLines())
                .containsExactlyInAnyOrder(
                        "a.xml\t2\tbbox\tperson\t1\t0\twalk\t0,0,10,10",
                        "a.xml\t3\tbbox\tperson\t0\t0\twalk\t1,0,11,10",
                        "a.xml\t4\tbbox\tperson\t1\t0\twalk\t2,0,12,10",
                        "a.xml\t5\tbbox\tperson\t1\t1\twalk\t2,0,12,10",
                        "b.xml\t29\tpoints\tjump\t1\t0\t\t5,6",
                        "b.xml\t7\tlabel\twave\t1\t0\t\t",
                        "b.xml\t8\tlabel\twave\t1\t0\t\t");
        assertThat(datumaro.waitFor()).isZero();
    }

    /** Creates a project with the labeling configuration that the writer printed, and returns its API path. */
    private static String importTasks(Path file, List<String> warnings) throws IOException, InterruptedException {
        String configuration = warnings.getLast().substring(warnings.getLast().indexOf("<View>"));
        String request = JSON.writeValueAsString(Map.of("title", "round trip", "label_config", configuration));
        String project = "/api/projects/"
                + JSON.readTree(post("/api/projects/", request)).path("id").asInt();
        post(project + "/import", Files.readString(file));
        return project;
    }

    /** The export lists only the ids of predictions, so each task's predictions are fetched into it. */
    private AnnotationSet exportTasks(String project) throws IOException, InterruptedException {
        JsonNode tasks = JSON.readTree(
                send(project + "/export?exportType=JSON&download_all_tasks=true", HttpRequest.newBuilder()));
        for (JsonNode task : tasks) {
            ((ObjectNode) task)
                    .set(
                            "predictions",
                            JSON.readTree(send(
                                    "/api/predictions/?task=" + task.path("id").asInt(), HttpRequest.newBuilder())));
        }
        return LabelFiles.read(Files.writeString(directory.resolve("export.json"), tasks.toString()), VIDEOS);
    }

    private static String post(String path, String json) throws IOException, InterruptedException {
        return send(
                path,
                HttpRequest.newBuilder()
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(json)));
    }

    private static String send(String path, HttpRequest.Builder request) throws IOException, InterruptedException {
        request.uri(URI.create(System.getenv("LABEL_STUDIO_URL") + path))
                .header("Authorization", "Token " + System.getenv("LABEL_STUDIO_TOKEN"));
        try (HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()) {
            HttpResponse<String> response = client.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
            return response.body();
        }
    }
}
