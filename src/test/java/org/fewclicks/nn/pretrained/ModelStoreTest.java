package org.fewclicks.nn.pretrained;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.fewclicks.nn.pretrained.FakeHub.sendFile;
import static org.fewclicks.nn.pretrained.FakeHub.sendPrefix;
import static org.fewclicks.nn.pretrained.FakeHub.sendStatus;
import static org.fewclicks.nn.pretrained.FakeHub.sendWithPause;
import static org.fewclicks.nn.pretrained.FakeModel.CONTENT;
import static org.fewclicks.nn.pretrained.FakeModel.MODEL;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Progress;
import org.fewclicks.base.Version;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheScanner;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelStoreTest {
    private static final String URL_PATH = "/maker/tiny/resolve/abc123/model.safetensors";

    @AutoClose
    private final FakeHub hub = new FakeHub();

    private final Map<String, String> environment = new HashMap<>(Map.of("HF_ENDPOINT", hub.getUrl() + "/"));
    private final List<String> messages = new ArrayList<>();

    @TempDir
    private Path directory;

    @Test
    void theFirstUseAnnouncesTheDownloadAndReportsProgress() {
        hub.enqueue(sendFile(CONTENT));
        List<String> steps = new ArrayList<>();

        Progress.callWithListener(
                (_, completedCount, totalCount) -> steps.add(completedCount + "/" + totalCount),
                () -> openStore().fetchWeights(MODEL));
        assertFetchSucceeds();

        assertThat(messages)
                .containsExactly("downloading maker/tiny (3 MB, licence MIT) from " + hub.getUrl() + URL_PATH + " to "
                        + getWeightsFile());
        assertThat(steps).containsExactly("0/3", "1/3", "2/3", "3/3");
        assertThat(hub.getExchanges()).hasSize(1);
    }

    @Test
    void theRequestContainsNothingOfTheUsers() {
        environment.put("HF_TOKEN", "secret");
        hub.enqueue(sendFile(CONTENT));

        assertFetchSucceeds();

        HttpExchange request = hub.getExchanges().getFirst();
        assertThat(request.getRequestMethod() + " " + request.getRequestURI()).isEqualTo("GET " + URL_PATH);
        assertThat(request.getRequestHeaders().keySet())
                .containsExactlyInAnyOrder("Accept", "Connection", "Host", "User-agent");
        assertThat(request.getRequestHeaders().getFirst("User-Agent")).isEqualTo("fewclicks/" + Version.NUMBER);
    }

    @Test
    void aTruncatedTransferResumesAtOnceAndAcrossRedirects() {
        hub.enqueue(sendPrefix(CONTENT, 1000), sendStatus(302, "Location", "/storage"), sendFile(CONTENT));

        assertFetchSucceeds();

        assertThat(hub.getRequestedOffsets()).containsExactly(0, 1000, 1000);
        assertThat(hub.getExchanges().getLast().getRequestURI()).hasPath("/storage");
    }

    @Test
    void aFailedDownloadResumesInTheNextRun() {
        hub.enqueue(sendPrefix(CONTENT, 1000), sendPrefix(CONTENT, 1000), sendStatus(503), sendFile(CONTENT));

        assertFetchFails("stopped after 1000 of 2500000 bytes");
        assertFetchFails("HTTP status 503");
        assertFetchSucceeds();

        assertThat(hub.getRequestedOffsets()).containsExactly(0, 1000, 1000, 1000);
    }

    @Test
    void aStalledTransferTimesOut() {
        environment.put("HF_HUB_DOWNLOAD_TIMEOUT", "0.2");
        hub.enqueue(sendWithPause(CONTENT, 0, new CountDownLatch(1)));

        assertFetchFails("timed out");
    }

    @Test
    void aServerThatIgnoresRangesRestartsTheFile() {
        hub.enqueue(sendPrefix(CONTENT, 1000), exchange -> {
            exchange.sendResponseHeaders(200, CONTENT.length);
            exchange.getResponseBody().write(CONTENT);
        });

        assertFetchSucceeds();
    }

    @Test
    void corruptBytesOfAnEarlierRunAreDownloadedAgain() {
        hub.enqueue(
                sendPrefix(FakeModel.createContent(2), 1000), sendStatus(503), sendFile(CONTENT), sendFile(CONTENT));

        assertFetchFails("HTTP status 503");
        assertFetchSucceeds();

        assertThat(hub.getRequestedOffsets()).containsExactly(0, 1000, 1000, 0);
    }

    @Test
    void aWrongHashAWrongLengthAndA404LeaveNoFile() {
        hub.enqueue(sendFile(FakeModel.createContent(2)), sendFile(new byte[10]), sendStatus(404));

        assertFetchFails("does not have the SHA-256 " + MODEL.sha256());
        assertFetchFails("10 bytes instead of 2500000");
        assertFetchFails("HTTP status 404");

        assertThat(getWeightsFile().getParent()).isEmptyDirectory();
    }

    @Test
    void aCorruptFileInTheCacheIsReplaced() throws IOException {
        hub.enqueue(sendFile(CONTENT), sendFile(CONTENT));
        Files.write(openStore().fetchWeights(MODEL), FakeModel.createContent(2));

        assertFetchSucceeds();
    }

    @Test
    void offlineModeSendsNoRequestAndUsesACachedModel() {
        environment.put("HF_HUB_OFFLINE", "1");
        assertFetchFails("HF_HUB_OFFLINE is set");
        assertThat(hub.getExchanges()).isEmpty();

        environment.put("HF_HUB_OFFLINE", "0");
        hub.enqueue(sendFile(CONTENT));
        assertFetchSucceeds();

        environment.put("HF_HUB_OFFLINE", "TRUE");
        assertFetchSucceeds();
    }

    @Test
    void pruningTheCacheKeepsTheModel() {
        hub.enqueue(sendFile(CONTENT));
        assertFetchSucceeds();

        CacheScanner allFiles = CacheScanner.of(new Cache(directory));
        allFiles.delete(allFiles);

        assertThat(getWeightsFile()).exists();
    }

    @Test
    void anExportedDirectoryIsReadWithoutDownloadsAndNeverOverwritten() throws IOException {
        Path exportDirectory = directory.resolve("export");
        ModelStore exportStore = ModelStore.openDirectory(exportDirectory);
        assertThatThrownBy(() -> exportStore.fetchWeights(MODEL))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("no such file", "models download --out DIR");

        hub.enqueue(sendFile(CONTENT));
        openStore().exportWeights(MODEL, exportDirectory);
        openStore().exportWeights(MODEL, exportDirectory);
        Path file = exportStore.fetchWeights(MODEL);
        assertThat(file)
                .isEqualTo(exportDirectory.resolve("tiny/model.safetensors"))
                .hasBinaryContent(CONTENT);

        Files.writeString(file, "other weights");
        assertThatThrownBy(() -> exportStore.fetchWeights(MODEL)).hasMessageContaining("does not have the SHA-256");
        assertThatThrownBy(() -> openStore().exportWeights(MODEL, exportDirectory))
                .hasMessageContaining("delete it");
        assertThat(file).hasContent("other weights");
    }

    @Test
    void theRequestGoesThroughAProxyWithCredentials() {
        try (FakeHub proxy = new FakeHub()) {
            environment.put("HTTP_PROXY", proxy.getUrl().replace("//", "//user:p%40ss@"));
            proxy.enqueue(sendStatus(407, "Proxy-Authenticate", "Basic realm=\"proxy\""), sendFile(CONTENT));

            assertFetchSucceeds();

            HttpExchange request = proxy.getExchanges().getLast();
            assertThat(request.getRequestURI()).hasToString(hub.getUrl() + URL_PATH);
            assertThat(request.getRequestHeaders().getFirst("Proxy-Authorization"))
                    .isEqualTo("Basic dXNlcjpwQHNz");
            assertThat(hub.getExchanges()).isEmpty();
        }
    }

    /** No connection is opened. */
    @Test
    void proxyVariablesAreSelectedBySchemeAndHost() {
        HubEnvironment proxies = new HubEnvironment(Map.of(
                "https_proxy",
                "lower.test:1",
                "HTTPS_PROXY",
                "upper.test:2",
                "ALL_PROXY",
                "http://all.test:3",
                "NO_PROXY",
                ".local.test, mirror.test:8443"));

        assertThat(proxies.findProxy(URI.create("https://notlocal.test"))).contains(URI.create("http://lower.test:1"));
        assertThat(proxies.findProxy(URI.create("http://mirror.test"))).contains(URI.create("http://all.test:3"));
        assertThat(proxies.findProxy(URI.create("https://hub.local.test"))).isEmpty();
        assertThat(proxies.findProxy(URI.create("https://mirror.test:8443"))).isEmpty();
        assertThat(new HubEnvironment(Map.of("all_proxy", "all.test", "no_proxy", "*"))
                        .findProxy(URI.create("https://hub.test")))
                .isEmpty();
    }

    /** No connection is opened. */
    @Test
    void malformedVariablesAreRejectedWithoutPrintingPasswords() {
        HubEnvironment malformed = new HubEnvironment(Map.of(
                "HF_ENDPOINT", "https://user:secret@hub.test", "https_proxy", "socks5://user:secret@proxy.test"));

        assertThatThrownBy(malformed::getEndpoint)
                .hasMessage("HF_ENDPOINT must have the form http[s]://HOST[:PORT][/PATH]");
        assertThatThrownBy(() -> malformed.findProxy(URI.create("https://hub.test")))
                .hasMessage("https_proxy must have the form http://[USER:PASSWORD@]HOST[:PORT]");
    }

    private void assertFetchSucceeds() {
        assertThat(openStore().fetchWeights(MODEL)).isEqualTo(getWeightsFile()).hasBinaryContent(CONTENT);
        assertThat(getWeightsFile().getParent().toFile().list()).containsExactly("model.safetensors");
    }

    private void assertFetchFails(String cause) {
        assertThatThrownBy(() -> openStore().fetchWeights(MODEL))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(cause, "--pretrained DIR");
        assertThat(getWeightsFile()).doesNotExist();
    }

    private ModelStore openStore() {
        return ModelStore.openCache(new Cache(directory), environment, messages::add);
    }

    private Path getWeightsFile() {
        return directory.resolve("pretrained/tiny/model.safetensors");
    }
}
