package org.fewclicks.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinBindException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.fewclicks.api.workspace.EditConflictException;
import org.fewclicks.api.workspace.ErrorMessages;
import org.fewclicks.api.workspace.Workspace;
import org.fewclicks.base.BadInputException;

/** Serves the labeling page and its {@link Workspace} on the loopback interface. */
public final class LabelServer implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int MAX_REQUEST_BYTES = 1 << 16;

    /** The files of the built page, with their content types. No other file is served. */
    private static final Map<String, String> PAGE_FILES = Map.of(
            "index.html", "text/html; charset=utf-8",
            "index.js", "text/javascript; charset=utf-8",
            "index.css", "text/css; charset=utf-8",
            "icon.svg", "image/svg+xml");

    private final AccessGuard guard = new AccessGuard();
    private final Javalin server;

    /**
     * Returns once it listens.
     *
     * @param pageDirectory the output of the page's build
     * @param port 0 for any free one
     */
    public LabelServer(Workspace workspace, Path pageDirectory, int port) {
        JsonCodec.startWarmUp();
        server = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.startupWatcherEnabled = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.http.maxRequestSize = MAX_REQUEST_BYTES;
            config.http.compressionStrategy = CompressionStrategy.NONE;
            config.routes.before(guard);
            registerPage(config.routes, pageDirectory);
            new WorkspaceRoutes(workspace, config.routes, guard.getBasePath() + "/api/").register();
            config.routes.exception(
                    HttpResponseException.class,
                    (failure, request) ->
                            sendError(request, failure.getStatus(), String.valueOf(failure.getMessage())));
            config.routes.exception(
                    Exception.class,
                    (failure, request) ->
                            sendError(request, toStatus(failure).getCode(), ErrorMessages.describe(failure)));
        });
        try {
            server.start(HOST, port);
        } catch (JavalinBindException exception) {
            throw new BadInputException("cannot listen on port " + port + " ("
                            + ExceptionUtils.getRootCauseMessage(exception) + "); choose another --port, or omit it")
                    .withCause(exception);
        }
    }

    /** Throws unless {@code directory} holds the built page. */
    public static void checkPageDirectory(Path directory) {
        if (!PAGE_FILES.keySet().stream().map(directory::resolve).allMatch(Files::isRegularFile)) {
            throw new BadInputException(
                    "this build has no labeling page; install Node.js 26 and run 'make build' again, or use the release archive");
        }
    }

    /** The address of the page, which includes the token. */
    public URI getAddress() {
        return URI.create("http://" + HOST + ":" + server.port() + guard.getBasePath() + "/");
    }

    /** Blocks until the server stops. */
    public void awaitTermination() throws InterruptedException {
        server.jettyServer().server().join();
    }

    @Override
    public void close() {
        server.stop();
    }

    /** The page's own links are relative, so its address must end in a slash. */
    private void registerPage(RoutesConfig routes, Path directory) {
        PAGE_FILES.forEach((name, type) ->
                routes.get(guard.getBasePath() + "/" + (name.equals("index.html") ? "" : name), request -> {
                    if (request.path().equals(guard.getBasePath())) {
                        request.redirect(guard.getBasePath() + "/");
                    } else {
                        request.contentType(type).result(Files.readAllBytes(directory.resolve(name)));
                    }
                }));
    }

    private static HttpStatus toStatus(Exception failure) {
        return switch (failure) {
            case BadInputException _ -> HttpStatus.BAD_REQUEST;
            case EditConflictException _ -> HttpStatus.CONFLICT;
            default -> HttpStatus.INTERNAL_SERVER_ERROR;
        };
    }

    private static void sendError(Context request, int status, String message) {
        request.status(status).contentType("text/plain; charset=utf-8").result(message.getBytes(UTF_8));
    }
}
