package org.fewclicks.api.workspace;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.FrameTimeline;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.format.EventFiles;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Preconditions;
import org.fewclicks.dataset.AnnotatedVideo;
import org.fewclicks.geometry.FrameInterval;

/** Queries on the current model of a workspace: its report, its events and its review queue. Thread-safe. */
public final class ModelResults {
    private static final int QUEUE_LENGTH = 50;
    private static final int EVENT_PAGE_LENGTH = 100;
    private static final int MAX_REMEMBERED_QUESTION_COUNT = 1000;

    /**
     * The current model and its report.
     *
     * @param changedLabelCount the labels that were added, changed or deleted since it was trained; empty if unknown
     * @param actorLabelCount the labels that its actor detector was trained on; empty if unknown
     */
    public record ModelSummary(
            ValidationReport report,
            Optional<ValidationReport> previous,
            Optional<Integer> changedLabelCount,
            Optional<Integer> actorLabelCount,
            int analyzedVideoCount,
            int eventCount) {}

    /**
     * One item of the review queue.
     *
     * @param event empty for a question about frames in which the model found nothing
     */
    public record Question(String id, String video, FrameInterval frames, Optional<EventView> event) {}

    /** The number of events of one class in one video, if that is not 0. */
    public record EventCount(String video, String label, int count) {}

    /**
     * One page of a list of events.
     *
     * @param matchCount the number of events on all pages
     */
    public record EventPage(List<TimedEvent> events, int matchCount, int pageLength) {}

    public record TimedEvent(EventView event, double startSeconds, double endSeconds) {}

    private final BackgroundTrainer backgroundTrainer;
    private final IncrementalTrainer trainer;
    private final VideoLibrary library;
    private final LabelStore store;

    /** Guarded by itself. A question stays answerable after the model has changed. */
    private final SequencedMap<String, ReviewItem> questionsById = new LinkedHashMap<>();

    ModelResults(
            BackgroundTrainer backgroundTrainer, IncrementalTrainer trainer, VideoLibrary library, LabelStore store) {
        this.backgroundTrainer = backgroundTrainer;
        this.trainer = trainer;
        this.library = library;
        this.store = store;
    }

    public List<Question> suggestQuestions() {
        ModelState state = requireState();
        Map<String, AnnotationSet> labelsByVideo =
                store.readSnapshot().annotations().groupByVideo();
        List<AnnotatedVideo> videos = state.analyzedVideos().stream()
                .map(video -> AnnotatedVideo.of(video, labelsByVideo.getOrDefault(video.name(), AnnotationSet.EMPTY)))
                .toList();
        return trainer.suggestReviews(state.model(), state.result(), videos, QUEUE_LENGTH).stream()
                .map(this::rememberQuestion)
                .toList();
    }

    public List<EventCount> countEvents() {
        return requireState().result().events().stream()
                .collect(Collectors.groupingBy(event -> List.of(event.video(), event.label()), Collectors.counting()))
                .entrySet()
                .stream()
                .map(entry -> new EventCount(
                        entry.getKey().getFirst(),
                        entry.getKey().getLast(),
                        entry.getValue().intValue()))
                .sorted(Comparator.comparing(EventCount::video).thenComparing(EventCount::label))
                .toList();
    }

    /** The events of {@code video} and {@code label}, or of all where they are empty, by video and time. */
    public EventPage listEvents(Optional<String> video, Optional<String> label, int pageIndex) {
        Preconditions.checkRange("page", pageIndex, 0, Integer.MAX_VALUE);
        List<Event> matches = streamEvents(requireState())
                .filter(event -> video.orElse(event.video()).equals(event.video())
                        && label.orElse(event.label()).equals(event.label()))
                .toList();
        return new EventPage(
                matches.stream()
                        .skip((long) pageIndex * EVENT_PAGE_LENGTH)
                        .limit(EVENT_PAGE_LENGTH)
                        .map(this::addTimes)
                        .toList(),
                matches.size(),
                EVENT_PAGE_LENGTH);
    }

    /** The file of {@code detect --events}. */
    public byte[] exportEvents() {
        List<Event> events = streamEvents(requireState()).toList();
        return exportFile(file -> EventFiles.write(file, events, library::readTimeline));
    }

    /** The file of {@code train --model}. */
    public byte[] exportModel() {
        return exportFile(requireState().model()::write);
    }

    Optional<ModelSummary> findSummary(AnnotationSet currentLabels) {
        return backgroundTrainer
                .findState()
                .map(state -> new ModelSummary(
                        state.report(),
                        state.previous(),
                        state.labels()
                                .map(seen -> LabelDiff.of(seen, currentLabels).countChanges()),
                        state.actorLabels().map(LabelDiff::countEntries),
                        state.analyzedVideos().size(),
                        state.result().events().size()));
    }

    List<EventView> listVideoEvents(String video) {
        return backgroundTrainer.findState().stream()
                .flatMap(state -> state.result().events().stream())
                .filter(event -> event.video().equals(video))
                .map(EventView::of)
                .toList();
    }

    ReviewItem getQuestion(String id) {
        synchronized (questionsById) {
            return Optional.ofNullable(questionsById.get(id))
                    .orElseThrow(() -> new EditConflictException("this question has expired; open the review again"));
        }
    }

    private Question rememberQuestion(ReviewItem item) {
        String id = LabelEditor.computeId(item);
        synchronized (questionsById) {
            questionsById.putLast(id, item);
            if (questionsById.size() > MAX_REMEMBERED_QUESTION_COUNT) {
                questionsById.pollFirstEntry();
            }
        }
        return new Question(id, item.video(), item.frames(), item.event().map(EventView::of));
    }

    private TimedEvent addTimes(Event event) {
        FrameTimeline timeline = library.readTimeline(event.video());
        return new TimedEvent(
                EventView.of(event),
                timeline.getStartSeconds(event.frames().first()),
                timeline.getStartSeconds(event.frames().last() + 1));
    }

    private static Stream<Event> streamEvents(ModelState state) {
        return state.result().events().stream().sorted(Comparator.comparing(Event::video));
    }

    private static byte[] exportFile(Consumer<Path> writer) {
        return TemporaryDirectories.callWithDirectory(directory -> {
            Path file = directory.resolve("export");
            writer.accept(file);
            return Files.readAllBytes(file);
        });
    }

    private ModelState requireState() {
        return backgroundTrainer
                .findState()
                .orElseThrow(() -> new BadInputException("there is no model yet; train one first"));
    }
}
