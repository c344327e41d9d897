package org.fewclicks.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Objects;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends the requests of the page, for tests and benchmarks. */
public final class PageClient {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonMapper JSON = new JsonMapper();

    private final URI address;

    /** Takes the address of the page, with its token. */
    public PageClient(URI address) {
        this.address = address;
    }

    /** Reads the address from the standard output of a starting {@code label} command. */
    public static PageClient connect(Process server) throws IOException {
        return new PageClient(
                URI.create(Objects.requireNonNull(server.inputReader().readLine(), "the server printed no address")));
    }

    public JsonNode getJson(String path) throws IOException, InterruptedException {
        return JSON.readTree(getBytes(path));
    }

    public byte[] getBytes(String path) throws IOException, InterruptedException {
        return requireSuccess(HTTP.send(createRequest(path).build(), HttpResponse.BodyHandlers.ofByteArray()));
    }

    public JsonNode postJson(String path, Object body) throws IOException, InterruptedException {
        return JSON.readTree(requireSuccess(post(path, JSON.writeValueAsString(body))));
    }

    public HttpResponse<byte[]> post(String path, String body) throws IOException, InterruptedException {
        return HTTP.send(
                createRequest(path + "?client=test")
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofByteArray());
    }

    private HttpRequest.Builder createRequest(String path) {
        return HttpRequest.newBuilder(address.resolve("api/" + path));
    }

    private static byte[] requireSuccess(HttpResponse<byte[]> response) {
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(response + ": " + new String(response.body(), UTF_8));
        }
        return response.body();
    }
}
