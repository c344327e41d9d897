package org.fewclicks.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ReleasedApiTest {
    /** The client is a resource, so that a refactoring tool cannot rename it along with the API. */
    @Test
    void aClientOfTheFirstReleaseStillCompiles(@TempDir Path directory) throws IOException {
        Path source = Files.copy(
                Path.of("src/test/resources/released/ApiClient.java.txt"), directory.resolve("ApiClient.java"));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();

        int exitCode =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, "-proc:none", source.toString());

        assertThat(exitCode).as(messages.toString(UTF_8)).isZero();
    }
}
