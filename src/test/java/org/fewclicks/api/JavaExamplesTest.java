package org.fewclicks.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class JavaExamplesTest {
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);

    @Test
    void theExamplesOfTheGuideCompile(@TempDir Path directory) throws IOException {
        Map<Boolean, String> linesByIsImport = JAVA_BLOCK
                .matcher(Files.readString(Path.of("docs/own-videos.md")))
                .results()
                .flatMap(block -> block.group(1).lines())
                .collect(Collectors.partitioningBy(line -> line.startsWith("import "), Collectors.joining("\n")));
        assertThat(linesByIsImport.get(false)).contains("fewclicks.train(", "api.train(");
        // A compact source file imports java.base implicitly.
        Path source = Files.writeString(
                directory.resolve("Example.java"),
                linesByIsImport.get(true) + "\nvoid main() {\n" + linesByIsImport.get(false) + "\n}");

        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());

        assertThat(exitCode).as(errors.toString(UTF_8)).isZero();
    }
}
