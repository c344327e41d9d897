package org.fewclicks.web;

import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.fewclicks.api.workspace.LabelEdit;
import org.fewclicks.api.workspace.ModelResults;
import org.fewclicks.api.workspace.Workspace;
import org.fewclicks.base.BadInputException;

/** Maps each path under {@code prefix} to one method of the workspace. {@code src/main/web/page/api.ts} is the client. */
record WorkspaceRoutes(Workspace workspace, RoutesConfig routes, String prefix) {
    private record Acceptance(String id, String label, int frame) {}

    private record Rejection(String id) {}

    private record TrainingRequest(boolean isFull) {}

    private record Dismissal(String notice) {}

    void register() {
        ModelResults results = workspace.getResults();
        addQuery("overview", _ -> workspace.start());
        addQuery("status", _ -> workspace.readStatus());
        addQuery("progress", _ -> workspace.readProgress());
        addQuery("video", request -> workspace.getLibrary().readInfo(getText(request, "video")));
        addQuery("content", request -> workspace.readContent(getText(request, "video")));
        addQuery("shots", request -> workspace.requestShots(getText(request, "video")));
        addQuery(
                "boxes",
                request -> workspace.previewBoxes(
                        getText(request, "video"),
                        getText(request, "id"),
                        getInt(request, "frame"),
                        getInt(request, "radius")));
        addQuery("questions", _ -> results.suggestQuestions());
        addQuery("event-counts", _ -> results.countEvents());
        addQuery(
                "events",
                request -> results.listEvents(
                        Optional.ofNullable(request.queryParam("video")),
                        Optional.ofNullable(request.queryParam("label")),
                        getInt(request, "page")));
        routes.get(
                prefix + "frame",
                request -> request.contentType(ContentType.IMAGE_JPEG)
                        .result(workspace
                                .getLibrary()
                                .readJpeg(
                                        getText(request, "video"),
                                        getInt(request, "frame"),
                                        getInt(request, "max-side"))));
        addDownload("events.csv", results::exportEvents);
        addDownload("actions.model", results::exportModel);

        addEdit(
                "edit",
                request ->
                        workspace.applyEdit(getText(request, "client"), JsonCodec.readBody(request, LabelEdit.class)));
        addEdit("accept", request -> {
            Acceptance answer = JsonCodec.readBody(request, Acceptance.class);
            return workspace.acceptQuestion(getText(request, "client"), answer.id, answer.label, answer.frame);
        });
        addEdit(
                "reject",
                request -> workspace.rejectQuestion(
                        getText(request, "client"), JsonCodec.readBody(request, Rejection.class).id));
        addEdit("undo", request -> workspace.undo(getText(request, "client")));
        addEdit("redo", request -> workspace.redo(getText(request, "client")));
        addEdit("restore", request -> workspace.restoreLabels(getText(request, "client")));
        addCommand("discard-restorable", _ -> workspace.discardRestorableLabels());
        addCommand("dismiss", request -> workspace.dismissNotice(JsonCodec.readBody(request, Dismissal.class).notice));
        addCommand(
                "train", request -> workspace.startTraining(JsonCodec.readBody(request, TrainingRequest.class).isFull));
        addCommand("cancel", _ -> workspace.cancelTraining());
    }

    private void addQuery(String path, Function<Context, Object> query) {
        routes.get(prefix + path, request -> JsonCodec.writeBody(request, query.apply(request)));
    }

    private void addEdit(String path, Function<Context, Workspace.EditResult> edit) {
        routes.post(prefix + path, request -> JsonCodec.writeBody(request, edit.apply(request)));
    }

    private void addCommand(String path, Consumer<Context> command) {
        routes.post(prefix + path, request -> command.accept(request.status(HttpStatus.NO_CONTENT)));
    }

    private void addDownload(String fileName, Supplier<byte[]> content) {
        routes.get(
                prefix + fileName,
                request -> request.result(content.get())
                        .contentType(ContentType.APPLICATION_OCTET_STREAM)
                        .header("Content-Disposition", "attachment; filename=\"" + fileName + "\""));
    }

    private static String getText(Context request, String parameter) {
        return Optional.ofNullable(request.queryParam(parameter))
                .orElseThrow(() -> new BadInputException("the parameter '" + parameter + "' is missing"));
    }

    private static int getInt(Context request, String parameter) {
        String text = getText(request, parameter);
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException exception) {
            throw new BadInputException("the parameter '" + parameter + "' must be an integer, got '" + text + "'")
                    .withCause(exception);
        }
    }
}
