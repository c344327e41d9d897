package org.fewclicks.api.workspace;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.AnnotationSetValidator;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.BadInputException;

/**
 * The labels of a workspace. Each change is applied to the file's current content, and is on disk when its method
 * returns. Each client has its own undo history. Thread-safe.
 */
final class LabelStore {
    private static final int MAX_HISTORY_LENGTH = 1000;
    private static final int MAX_CLIENT_COUNT = 64;

    /**
     * @param revision increases with each change
     * @param error why the file cannot be read, in which case {@code annotations} is its last readable content
     * @param restorableCount the entries that another program has removed or changed, which {@link #restore} adds again
     */
    record Snapshot(long revision, AnnotationSet annotations, Optional<String> error, int restorableCount) {}

    private record History(Deque<LabelDiff> undoStack, Deque<LabelDiff> redoStack) {}

    private final LabelFile file;
    private final Consumer<String> notices;
    private final SequencedMap<String, History> historiesByClient = new LinkedHashMap<>();
    private AnnotationSet annotations;
    private AnnotationSet restorable = AnnotationSet.EMPTY;
    private long revision;

    LabelStore(LabelFile file, Consumer<String> notices) {
        this.file = file;
        this.notices = notices;
        annotations = file.read();
    }

    Path getPath() {
        return file.getPath();
    }

    synchronized Snapshot readSnapshot() {
        Optional<String> error = Optional.empty();
        try {
            reloadIfChanged();
        } catch (BadInputException | UncheckedIOException exception) {
            error = Optional.of(ErrorMessages.describe(exception));
        }
        return new Snapshot(revision, annotations, error, LabelDiff.countEntries(restorable));
    }

    /** @param provider the videos against which the changed labels are validated */
    synchronized LabelDiff edit(
            String clientId, UnaryOperator<AnnotationSet> transform, VideoMetadataProvider provider) {
        reloadIfChanged();
        LabelDiff diff = commit(transform.apply(annotations), provider);
        if (!diff.isEmpty()) {
            History history = getHistory(clientId);
            history.redoStack.clear();
            history.undoStack.push(diff);
            if (history.undoStack.size() > MAX_HISTORY_LENGTH) {
                history.undoStack.removeLast();
            }
        }
        return diff;
    }

    synchronized LabelDiff undo(String clientId) {
        History history = getHistory(clientId);
        return revertLatest(history.undoStack, history.redoStack, "undo");
    }

    synchronized LabelDiff redo(String clientId) {
        History history = getHistory(clientId);
        return revertLatest(history.redoStack, history.undoStack, "redo");
    }

    /** Adds the entries that other programs have removed or changed. */
    synchronized LabelDiff restore(String clientId) {
        LabelDiff diff = edit(
                clientId,
                current -> new LabelDiff(AnnotationSet.EMPTY, restorable).applyTo(current),
                VideoMetadataProvider.UNKNOWN);
        discardRestorable();
        return diff;
    }

    /** The backups stay on disk. */
    synchronized void discardRestorable() {
        restorable = AnnotationSet.EMPTY;
    }

    /** A step that conflicts is dropped, so that it does not block the earlier ones. One that cannot be saved is kept. */
    private LabelDiff revertLatest(Deque<LabelDiff> source, Deque<LabelDiff> destination, String verb) {
        reloadIfChanged();
        if (source.isEmpty()) {
            throw new BadInputException("there is nothing to " + verb);
        }
        LabelDiff latest = source.pop();
        try {
            LabelDiff diff = commit(latest.invert().applyTo(annotations), VideoMetadataProvider.UNKNOWN);
            destination.push(diff);
            return diff;
        } catch (UncheckedIOException exception) {
            source.push(latest);
            throw exception;
        }
    }

    private LabelDiff commit(AnnotationSet edited, VideoMetadataProvider provider) {
        AnnotationSet validated;
        try {
            validated = AnnotationSetValidator.validate(
                    file.getPath(), edited.withClasses(edited.getAllClasses()), provider);
        } catch (BadInputException exception) {
            // The cause is the same message without the file, which is not at fault.
            throw exception.getCause() instanceof BadInputException cause ? cause : exception;
        }
        LabelDiff diff = LabelDiff.of(annotations, validated);
        if (!diff.isEmpty()) {
            if (file.hasForeignLayout()) {
                notices.accept(file.getPath()
                        + " is saved again with only the columns of fewclicks. The other program's version is kept as "
                        + file.copyToBackup() + ".");
            }
            file.write(validated);
            annotations = validated;
            revision++;
        }
        return diff;
    }

    private void reloadIfChanged() {
        if (!file.hasChanged()) {
            return;
        }
        AnnotationSet loaded = file.read();
        AnnotationSet previous = annotations;
        AnnotationSet lost = LabelDiff.of(previous, loaded).removed();
        annotations = loaded.withClasses(
                Stream.concat(previous.classes().stream().filter(loaded.classes()::contains), loaded.classes().stream())
                        .distinct()
                        .toList());
        revision++;
        int lostCount = LabelDiff.countEntries(lost);
        restorable = LabelDiff.of(restorable.concat(lost), loaded).removed();
        if (lostCount > 0) {
            notices.accept("Another program removed or changed " + lostCount + " of the labels in " + file.getPath()
                    + ". The labels from before that are kept in " + file.writeBackup(previous) + ".");
        }
    }

    private History getHistory(String clientId) {
        History history = Objects.requireNonNullElseGet(
                historiesByClient.remove(clientId), () -> new History(new ArrayDeque<>(), new ArrayDeque<>()));
        historiesByClient.put(clientId, history);
        if (historiesByClient.size() > MAX_CLIENT_COUNT) {
            historiesByClient.pollFirstEntry();
        }
        return history;
    }
}
