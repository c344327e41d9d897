package org.fewclicks.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FFmpeg detects playlists by content and follows them. A user's video must not make it open another file or URL. */
class ReferencesTest {
    private static final String CONCAT = "ffconcat version 1.0\nfile %s\n";
    private static final String HLS = "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s\n#EXT-X-ENDLIST\n";

    private final Path directory;

    ReferencesTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @ParameterizedTest
    @ValueSource(strings = {"clip.mp4", "clip.avi", "clip.m3u8"})
    void aPlaylistDoesNotOpenAnotherFile(String name) throws IOException {
        TestPatterns.copyResource("index-first.mp4", directory);

        assertRefused(Files.writeString(directory.resolve(name), CONCAT.formatted("index-first.mp4")));
        assertRefused(Files.writeString(directory.resolve(name), HLS.formatted("index-first.mp4")));
    }

    @Test
    void aPlaylistWithAnImageExtensionDoesNotOpenAnotherFile() throws IOException {
        TestPatterns.copyResource("index-first.mp4", directory);
        Files.writeString(directory.resolve("0.png"), CONCAT.formatted("index-first.mp4"));

        assertRefused(directory);
    }

    @Test
    void aPlaylistDoesNotOpenAUrl() throws IOException {
        AtomicInteger requests = new AtomicInteger();
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            exchange.close();
        });
        server.start();
        try {
            String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/clip.mp4";
            assertRefused(Files.writeString(directory.resolve("clip.m3u8"), HLS.formatted(url)));
            assertRefused(Files.writeString(directory.resolve("clip.mp4"), CONCAT.formatted(url)));
        } finally {
            server.stop(0);
        }
        assertThat(requests).hasValue(0);
    }

    private void assertRefused(Path path) {
        assertThatThrownBy(() -> Video.open("clip", path, new Cache(directory.resolve("cache"))))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(path.toString())
                .hasMessageContaining("in a format that can be read");
    }
}
