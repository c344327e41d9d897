package org.fewclicks.api.workspace;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.Consumer;

/** Messages that stay on the page until the user dismisses them. A repeated message is listed once. Thread-safe. */
final class NoticeLog implements Consumer<String> {
    private static final int MAX_NOTICE_COUNT = 20;

    private final SequencedSet<String> notices = new LinkedHashSet<>();
    private final Consumer<String> console;

    /** @param console receives each new message too */
    NoticeLog(Consumer<String> console) {
        this.console = console;
    }

    @Override
    public synchronized void accept(String notice) {
        if (notices.add(notice)) {
            console.accept(notice);
        }
        if (notices.size() > MAX_NOTICE_COUNT) {
            notices.removeFirst();
        }
    }

    synchronized void dismiss(String notice) {
        notices.remove(notice);
    }

    synchronized List<String> listNotices() {
        return List.copyOf(notices);
    }
}
