package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.fewclicks.base.BadInputException;
import org.jspecify.annotations.Nullable;

/** The environment variables that configure a download: those of the Hugging Face client, and curl's for proxies. */
final class HubEnvironment {
    private static final String DEFAULT_ENDPOINT = "https://huggingface.co";
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;
    private static final int DEFAULT_PROXY_PORT = 80;
    private static final Set<String> TRUE_VALUES = Set.of("1", "on", "yes", "true");
    private static final Set<String> HTTP_SCHEMES = Set.of("http", "https");

    private final Map<String, String> variables;

    HubEnvironment(Map<String, String> variables) {
        this.variables = variables;
    }

    boolean isOffline() {
        return TRUE_VALUES.contains(getValue("HF_HUB_OFFLINE").toLowerCase(Locale.ROOT));
    }

    /** Returns the hub's URL, without a trailing slash. */
    String getEndpoint() {
        String endpoint =
                StringUtils.stripEnd(StringUtils.defaultIfEmpty(getValue("HF_ENDPOINT"), DEFAULT_ENDPOINT), "/");
        if (parseHttpUrl(endpoint).filter(url -> url.getUserInfo() == null).isEmpty()) {
            throw new BadInputException("HF_ENDPOINT must have the form http[s]://HOST[:PORT][/PATH]");
        }
        return endpoint;
    }

    /** Returns an unopened connection with the timeouts and the proxy for {@code url}. */
    HttpURLConnection createConnection(URI url) throws IOException {
        if (parseHttpUrl(url.toString()).isEmpty()) {
            throw new IOException("not an HTTP URL: " + url);
        }
        Optional<URI> proxyUrl = findProxy(url);
        HttpURLConnection connection = proxyUrl.isPresent()
                ? createProxiedConnection(url.toURL(), proxyUrl.get())
                : (HttpURLConnection) url.toURL().openConnection();
        double timeoutSeconds = NumberUtils.toDouble(getValue("HF_HUB_DOWNLOAD_TIMEOUT"));
        int timeoutMillis = (int) Math.ceil(1000 * (timeoutSeconds > 0 ? timeoutSeconds : DEFAULT_TIMEOUT_SECONDS));
        connection.setConnectTimeout(timeoutMillis);
        connection.setReadTimeout(timeoutMillis);
        return connection;
    }

    /** Error messages omit the proxy's URL, which may contain a password. */
    Optional<URI> findProxy(URI url) {
        String scheme = url.getScheme().toLowerCase(Locale.ROOT);
        Optional<String> variable = findProxyVariable(scheme + "_proxy").or(() -> findProxyVariable("all_proxy"));
        if (variable.isEmpty() || isExemptFromProxy(url)) {
            return Optional.empty();
        }
        String value = getValue(variable.get());
        return Optional.of(parseHttpUrl(value.contains("://") ? value : "http://" + value)
                .filter(proxyUrl -> proxyUrl.getScheme().equalsIgnoreCase("http"))
                .orElseThrow(() -> new BadInputException(
                        variable.get() + " must have the form http://[USER:PASSWORD@]HOST[:PORT]")));
    }

    private boolean isExemptFromProxy(URI url) {
        String host = "." + url.getHost().toLowerCase(Locale.ROOT);
        String patterns = findProxyVariable("no_proxy").map(this::getValue).orElse("");
        return Stream.of(StringUtils.split(patterns.toLowerCase(Locale.ROOT), ", "))
                .map(pattern -> "." + StringUtils.stripStart(pattern, "*."))
                .anyMatch(suffix ->
                        suffix.equals(".") || host.endsWith(suffix) || (host + ":" + url.getPort()).endsWith(suffix));
    }

    private static HttpURLConnection createProxiedConnection(URL url, URI proxyUrl) throws IOException {
        String credentials = proxyUrl.getUserInfo();
        if (credentials != null) {
            // By default the JDK refuses Basic authentication with a proxy that tunnels HTTPS.
            System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");
        }
        int port = proxyUrl.getPort() < 0 ? DEFAULT_PROXY_PORT : proxyUrl.getPort();
        HttpURLConnection connection = (HttpURLConnection) url.openConnection(
                new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxyUrl.getHost(), port)));
        connection.setAuthenticator(new Authenticator() {
            @Override
            protected @Nullable PasswordAuthentication getPasswordAuthentication() {
                return credentials == null || getRequestorType() != RequestorType.PROXY
                        ? null
                        : new PasswordAuthentication(
                                StringUtils.substringBefore(credentials, ':'),
                                StringUtils.substringAfter(credentials, ':').toCharArray());
            }
        });
        return connection;
    }

    /** Returns the name of the variable that is set; the lowercase one takes precedence. */
    private Optional<String> findProxyVariable(String lowercaseName) {
        return Stream.of(lowercaseName, lowercaseName.toUpperCase(Locale.ROOT))
                .filter(name -> !getValue(name).isEmpty())
                .findFirst();
    }

    private String getValue(String name) {
        return variables.getOrDefault(name, "").strip();
    }

    private static Optional<URI> parseHttpUrl(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> url.getHost() != null
                            && url.getScheme() != null
                            && HTTP_SCHEMES.contains(url.getScheme().toLowerCase(Locale.ROOT)));
        } catch (URISyntaxException _) {
            return Optional.empty();
        }
    }
}
