package org.fewclicks.base;

import java.time.Duration;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Prints progress and remaining time to standard error: one redrawn line on a terminal, and a line every 15 seconds
 * otherwise. A stage that ends within a second prints nothing. An instance serves one operation at a time.
 */
public final class ConsoleProgressListener implements ProgressListener {
    /** Set by the launcher, since Java cannot test whether standard error is a terminal. */
    private static final boolean IS_TERMINAL = Boolean.getBoolean("fewclicks.terminal");

    private static final int LINE_WIDTH = 79;
    private static final Duration INITIAL_DELAY = Duration.ofSeconds(1);

    /** Inside a parallel loop some nested stage is always open, and would permanently hide the loop's progress. */
    private static final Duration NESTED_INITIAL_DELAY = Duration.ofSeconds(30);

    private static final Duration PRINT_INTERVAL = IS_TERMINAL ? Duration.ZERO : Duration.ofSeconds(15);

    /** Innermost first. Only the first stage past its initial delay prints, because all stages use one line. */
    private final Deque<StageLine> openLines = new ConcurrentLinkedDeque<>();

    private final Map<String, StageLine> linesByStage = new HashMap<>();

    @Override
    public void onProgress(String stage, long completedCount, long totalCount) {
        StageLine line = linesByStage.computeIfAbsent(stage, _ -> {
            openLines.push(new StageLine(stage, totalCount));
            return openLines.getFirst();
        });
        line.bar.maxHint(totalCount).stepTo(completedCount);
    }

    @Override
    public void onStageEnd(String stage) {
        StageLine line = linesByStage.remove(stage);
        if (line != null) {
            line.bar.close();
            line.printFinalText();
            openLines.remove(line);
        }
    }

    private final class StageLine {
        private final ProgressBar bar;
        private final long visibleFromNanos =
                System.nanoTime() + (Parallel.isInsideLoop() ? NESTED_INITIAL_DELAY : INITIAL_DELAY).toNanos();
        private long nextPrintNanos = visibleFromNanos;
        private String latestText = "";
        private String printedText = "";

        StageLine(String stage, long totalCount) {
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(totalCount)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(250)
                    .continuousUpdate()
                    .setConsumer(new DelegatingProgressBarConsumer(this::updateText, LINE_WIDTH))
                    .build();
        }

        private synchronized void updateText(String text) {
            latestText = text;
            long now = System.nanoTime();
            if (now - nextPrintNanos >= 0
                    && equals(openLines.stream()
                            .filter(line -> now - line.visibleFromNanos >= 0)
                            .findFirst()
                            .orElse(this))) {
                nextPrintNanos = now + PRINT_INTERVAL.toNanos();
                printText();
            }
        }

        private synchronized void printFinalText() {
            if (!printedText.isEmpty()) {
                printText();
                System.err.print(IS_TERMINAL ? System.lineSeparator() : "");
            }
        }

        private void printText() {
            if (!latestText.equals(printedText)) {
                printedText = latestText;
                System.err.print(IS_TERMINAL ? "\r" + printedText : printedText + System.lineSeparator());
            }
        }
    }
}
