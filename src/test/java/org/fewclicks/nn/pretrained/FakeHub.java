package org.fewclicks.nn.pretrained;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A loopback HTTP server that answers each request with the next queued handler, and then with status 404. */
final class FakeHub implements AutoCloseable {
    private final ExecutorService executor = Executors.newCachedThreadPool();
    private final Queue<HttpHandler> handlers = new ConcurrentLinkedQueue<>();
    private final List<HttpExchange> exchanges = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    FakeHub() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
        server.createContext("/", exchange -> {
            exchanges.add(exchange);
            HttpHandler handler = handlers.poll();
            try (exchange) {
                (handler == null ? sendStatus(404) : handler).handle(exchange);
            }
        });
        server.setExecutor(executor);
        server.start();
    }

    String getUrl() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    void enqueue(HttpHandler... nextHandlers) {
        handlers.addAll(List.of(nextHandlers));
    }

    List<HttpExchange> getExchanges() {
        return exchanges;
    }

    /** Returns the start of each request's range; 0 if it has none. */
    List<Integer> getRequestedOffsets() {
        return exchanges.stream().map(FakeHub::getOffset).toList();
    }

    static HttpHandler sendStatus(int status) {
        return exchange -> exchange.sendResponseHeaders(status, -1);
    }

    static HttpHandler sendStatus(int status, String headerName, String headerValue) {
        return exchange -> {
            exchange.getResponseHeaders().add(headerName, headerValue);
            sendStatus(status).handle(exchange);
        };
    }

    static HttpHandler sendFile(byte[] content) {
        return sendPrefix(content, content.length);
    }

    /** Announces the requested range, but disconnects at {@code endOffset}. */
    static HttpHandler sendPrefix(byte[] content, int endOffset) {
        return exchange -> {
            int offset = getOffset(exchange);
            exchange.sendResponseHeaders(offset == 0 ? 200 : 206, content.length - offset);
            exchange.getResponseBody().write(content, offset, endOffset - offset);
            exchange.getResponseBody().flush();
        };
    }

    /** Stalls at {@code pauseOffset} until {@code latch} opens. */
    static HttpHandler sendWithPause(byte[] content, int pauseOffset, CountDownLatch latch) {
        return exchange -> {
            sendPrefix(content, pauseOffset).handle(exchange);
            try {
                latch.await();
            } catch (InterruptedException _) {
                throw new InterruptedIOException("the server was closed");
            }
            exchange.getResponseBody().write(content, pauseOffset, content.length - pauseOffset);
        };
    }

    @Override
    public void close() {
        executor.shutdownNow();
        server.stop(0);
    }

    private static int getOffset(HttpExchange exchange) {
        String range = exchange.getRequestHeaders().getFirst("Range");
        return range == null ? 0 : Integer.parseInt(range.replaceFirst("bytes=(\\d+)-", "$1"));
    }
}
