package org.fewclicks.report;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.fewclicks.base.BadInputException;
import org.fewclicks.experiment.Results;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Serializes complete results, so that they can be rendered again without measuring. */
final class ResultsJson {
    private static final long MAX_FILE_BYTES = 256L << 20;

    private static final JsonMapper JSON = JsonMapper.builder()
            // Only what has @JsonProperty is stored, whatever the Java names of other members are.
            .changeDefaultVisibility(visibility -> visibility.with(Visibility.NONE))
            // A missing property counts as null, so it fails too, unless it is an @OptionalProperty.
            .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    private ResultsJson() {}

    static String format(Results results) {
        return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(results).replace("\r", "") + "\n";
    }

    static Results read(Path file) {
        try {
            Results results =
                    Files.size(file) > MAX_FILE_BYTES ? null : JSON.readValue(Files.readAllBytes(file), Results.class);
            if (results == null) {
                throw createFormatError(file, 1);
            }
            return results;
        } catch (JacksonException failure) {
            throw createFormatError(
                            file,
                            failure.getLocation() == null
                                    ? 1
                                    : failure.getLocation().getLineNr())
                    .withCause(failure);
        } catch (IOException failure) {
            throw new UncheckedIOException("cannot read " + file, failure);
        }
    }

    private static BadInputException createFormatError(Path file, int line) {
        return new BadInputException(
                file,
                line,
                "these are not results as fewclicks writes them; restore the file, or delete it and run again");
    }
}
