package org.fewclicks.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Refuses every request that is not from the server's own page. The token is the first segment of each path, not a
 * cookie, since a browser sends a cookie to all ports of a host.
 */
final class AccessGuard implements Handler {
    private static final int TOKEN_BYTES = 16;

    /** Any port, since a forwarded one may differ from the server's. Any other name may be rebound by its DNS server. */
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d{1,5})?");

    private static final Map<String, String> RESPONSE_HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Referrer-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "Cache-Control", "no-store");

    private final String basePath;

    AccessGuard() {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        basePath = "/" + HexFormat.of().formatHex(token);
    }

    /** A slash followed by the token. */
    String getBasePath() {
        return basePath;
    }

    @Override
    public void handle(Context context) {
        RESPONSE_HEADERS.forEach(context::header);
        String host = Objects.toString(context.header("Host"), "");
        if (!LOOPBACK_HOST.matcher(host).matches()) {
            throw new ForbiddenResponse(
                    "the Host header must be 127.0.0.1 or localhost; from another machine, use an SSH port forward");
        }
        String origin = context.header("Origin");
        if (origin != null && !origin.equals("http://" + host)) {
            throw new ForbiddenResponse("requests from other pages are refused");
        }
        if (!MessageDigest.isEqual(
                StringUtils.left(context.path(), basePath.length()).getBytes(UTF_8), basePath.getBytes(UTF_8))) {
            throw new ForbiddenResponse(
                    "the token is missing or wrong; open the whole address that 'fewclicks label' printed, which changes with each start");
        }
    }
}
