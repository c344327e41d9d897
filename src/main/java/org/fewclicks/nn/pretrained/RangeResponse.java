package org.fewclicks.nn.pretrained;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Set;
import org.fewclicks.base.Version;

/**
 * The response to an HTTP GET of a file from an offset: the product's only outbound connection. It uses {@link
 * HttpURLConnection}, because {@code HttpClient} has no timeout for a stalled body.
 */
final class RangeResponse implements AutoCloseable {
    private static final int MAX_REDIRECT_COUNT = 10;
    private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303, 307, 308);

    private final HttpURLConnection connection;
    private final InputStream body;
    private final long fileByteCount;
    private long position;

    private RangeResponse(HttpURLConnection connection, long position, long fileByteCount) throws IOException {
        this.connection = connection;
        this.body = connection.getInputStream();
        this.position = position;
        this.fileByteCount = fileByteCount;
    }

    /** The response starts at {@code offset}, or at 0 if the server ignores ranges. */
    static RangeResponse open(HubEnvironment environment, URI url, long offset, long fileByteCount)
            throws DownloadException {
        URI location = url;
        try {
            // Redirects are followed here, since each host may need a different proxy.
            for (int redirectCount = 0; redirectCount <= MAX_REDIRECT_COUNT; redirectCount++) {
                HttpURLConnection connection = environment.createConnection(location);
                connection.setInstanceFollowRedirects(false);
                connection.setRequestProperty("User-Agent", "fewclicks/" + Version.NUMBER);
                connection.setRequestProperty("Accept", "*/*");
                if (offset > 0) {
                    connection.setRequestProperty("Range", "bytes=" + offset + "-");
                }
                int status = connection.getResponseCode();
                long position = status == HttpURLConnection.HTTP_PARTIAL ? offset : 0;
                long bodyByteCount = connection.getContentLengthLong();
                boolean hasFile = status == HttpURLConnection.HTTP_OK || status == HttpURLConnection.HTTP_PARTIAL;
                if (hasFile && (bodyByteCount < 0 || position + bodyByteCount == fileByteCount)) {
                    return new RangeResponse(connection, position, fileByteCount);
                }
                String redirectTarget = connection.getHeaderField("Location");
                connection.disconnect();
                if (redirectTarget == null || !REDIRECT_STATUSES.contains(status)) {
                    throw new DownloadException(location.getHost() + " answered with "
                            + (hasFile
                                    ? bodyByteCount + " bytes instead of " + (fileByteCount - position)
                                    : "HTTP status " + status));
                }
                location = location.resolve(redirectTarget);
            }
        } catch (IOException | IllegalArgumentException exception) {
            throw new DownloadException(
                    "the request to " + location.getHost() + " failed (" + exception + ")", exception);
        }
        throw new DownloadException(url + " redirects more than " + MAX_REDIRECT_COUNT + " times");
    }

    /** Returns the offset in the file of the next byte. */
    long getPosition() {
        return position;
    }

    /** Reads at least one byte, and none beyond the expected end of the file. Returns their count. */
    int read(byte[] buffer) throws DownloadException {
        try {
            int byteCount = body.read(buffer, 0, (int) Math.min(buffer.length, fileByteCount - position));
            if (byteCount < 0) {
                throw new IOException("connection closed");
            }
            position += byteCount;
            return byteCount;
        } catch (IOException exception) {
            throw new DownloadException(
                    "the transfer stopped after " + position + " of " + fileByteCount + " bytes ("
                            + exception.getMessage() + ")",
                    exception);
        }
    }

    @Override
    public void close() {
        connection.disconnect();
    }
}
