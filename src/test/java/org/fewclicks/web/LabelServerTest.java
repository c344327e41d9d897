package org.fewclicks.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.fewclicks.api.workspace.Workspace;
import org.fewclicks.api.workspace.WorkspaceFixture;
import org.fewclicks.base.BadInputException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelServerTest {
    @TempDir
    static Path directory;

    private static WorkspaceFixture fixture;
    private static Workspace workspace;
    private static LabelServer server;
    private static String basePath;
    private static String host;

    @BeforeAll
    static void startServer() throws IOException {
        fixture = WorkspaceFixture.create(directory);
        Files.copy(fixture.getVideoDirectory().resolve("a.mp4"), directory.resolve("outside.mp4"));
        workspace = fixture.open();
        server = new LabelServer(workspace, createPageDirectory(directory.resolve("page")), 0);
        basePath = server.getAddress().getPath();
        host = "Host: " + server.getAddress().getAuthority();
    }

    @AfterAll
    static void stopServer() {
        server.close();
        workspace.close();
    }

    /** Each file holds its own name. */
    static Path createPageDirectory(Path page) throws IOException {
        for (String name : List.of("index.html", "index.js", "index.css", "icon.svg", "licenses.md")) {
            Files.writeString(Files.createDirectories(page).resolve(name), name);
        }
        return page;
    }

    @Test
    void thePageIsServedWithAPolicyThatAllowsOnlyItsOwnOrigin() throws IOException {
        assertThat(sendRequest("GET " + basePath, host))
                .startsWith("HTTP/1.1 200")
                .contains("default-src 'self'")
                .endsWith("index.html");
        assertThat(sendRequest("GET " + StringUtils.chop(basePath), host))
                .startsWith("HTTP/1.1 302")
                .contains(basePath);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/index.js", "/api/status", "/00000000000000000000000000000000/api/status"})
    void aRequestWithoutTheTokenIsRefused(String path) throws IOException {
        assertThat(sendRequest("GET " + path, host))
                .startsWith("HTTP/1.1 403")
                .doesNotContain(basePath.substring(1, 9));
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, http://localhost:9000, 204",
        "[::1]:9000, http://[::1]:9000, 204",
        "localhost:9000, http://localhost:9001, 403",
        "localhost:9000, null, 403",
        "example.org, http://example.org, 403",
        "localhost.example.org:9000, http://localhost.example.org:9000, 403"
    })
    void onlyALoopbackHostAndItsOwnOriginAreAnswered(String hostHeader, String origin, int expectedStatus)
            throws IOException {
        assertThat(sendRequest("POST " + basePath + "api/cancel", "Host: " + hostHeader, "Origin: " + origin))
                .startsWith("HTTP/1.1 " + expectedStatus);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "api/frame?frame=0&max-side=64&video=../outside", "api/video?video=..%2Foutside.mp4", "../labels.csv",
                        "%2e%2e/outside.mp4", "licenses.md",
                "api/frame?video=a&frame=12&max-side=64", "api/frame?video=a&frame=x&max-side=64",
                        "api/frame?video=a&frame=0&max-side=99999", "api/frame", "api/events.csv"
            })
    void otherPathsAndInvalidParametersAreClientErrors(String path) throws IOException {
        assertThat(sendRequest("GET " + basePath + path, host)).startsWith("HTTP/1.1 4");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "{",
                "{\"type\":\"format\"}",
                "{\"type\":\"add-class\"}",
                "{\"type\":\"add-class\",\"label\":null}",
                "{\"type\":\"mark\",\"video\":\"a\",\"status\":\"empty\",\"frames\":{\"first\":5,\"last\":2}}"
            })
    void anInvalidBodyIsAClientError(String body) throws IOException, InterruptedException {
        assertThat(new PageClient(server.getAddress()).post("edit", body).statusCode())
                .isEqualTo(400);
        assertThat(fixture.getLabelFile()).doesNotExist();
    }

    @Test
    void anOversizedBodyIsRefused() throws IOException, InterruptedException {
        assertThat(new PageClient(server.getAddress())
                        .post("edit", " ".repeat(70_000))
                        .statusCode())
                .isEqualTo(413);
    }

    @Test
    void aPortInUseIsReported() {
        assertThatThrownBy(() -> new LabelServer(
                        workspace, directory, server.getAddress().getPort()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("choose another --port");
    }

    /** Java's HTTP client does not let its caller set the Host header. */
    private static String sendRequest(String methodAndPath, String... headers) throws IOException {
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), server.getAddress().getPort())) {
            String request =
                    methodAndPath + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
