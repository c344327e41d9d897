package org.fewclicks.web;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.util.Optional;
import org.fewclicks.api.workspace.Workspace;
import org.fewclicks.base.BadInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/** The JSON of requests and responses. An empty {@code Optional} is {@code null}, and no other value may be. */
final class JsonCodec {
    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .withConfigOverride(
                    Optional.class, override -> override.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.SET)))
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(
                    MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS,
                    MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .build();

    private JsonCodec() {}

    /** Loads Jackson's classes on another core, so that the first request does not wait for them. */
    static void startWarmUp() {
        Thread.startVirtualThread(() -> JSON.writerFor(Workspace.WorkspaceStatus.class));
    }

    static <T> T readBody(Context context, Class<T> type) {
        try {
            return Optional.ofNullable(JSON.readValue(context.bodyAsBytes(), type))
                    .orElseThrow(() -> new BadInputException("invalid request: null"));
        } catch (JacksonException exception) {
            throw new BadInputException("invalid request: " + exception.getOriginalMessage()).withCause(exception);
        }
    }

    static void writeBody(Context context, Object value) {
        context.contentType(ContentType.APPLICATION_JSON).result(JSON.writeValueAsBytes(value));
    }
}
