package org.fewclicks.api.workspace;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.fewclicks.annotation.AnnotatedTrack;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.annotation.ReviewedRange;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.api.Fewclicks;
import org.fewclicks.api.IncrementalTrainer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.FileKind;
import org.fewclicks.base.OutputGuard;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.VideoDirectory;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.video.SeekableVideo;

/**
 * A directory of videos with its label file and its model, which several clients may edit at once. Invalid input throws a
 * {@link BadInputException}, and an edit of something that another client has changed an {@link EditConflictException}.
 * Thread-safe.
 */
public final class Workspace implements AutoCloseable {
    /** What does not change while it is open. {@code labelFile} is where labels are saved, which may be an import. */
    public record Overview(String videoDirectory, String labelFile, Optional<String> modelFile, List<String> videos) {}

    /**
     * What clients poll.
     *
     * @param labelRevision increases whenever the labels change
     * @param labelError why the label file cannot be read, which suspends editing
     * @param restorableCount the labels that another program removed, which {@link #restoreLabels} adds again
     */
    public record WorkspaceStatus(
            long labelRevision,
            List<ClassCount> classes,
            int labelCount,
            Optional<String> labelError,
            int restorableCount,
            List<String> notices,
            Map<String, String> errorsByVideo,
            VideoPreparer.PreparationStatus preparation,
            BackgroundTrainer.TrainingStatus training,
            Optional<ModelResults.ModelSummary> model) {}

    public record ClassCount(String label, long instanceCount) {}

    /**
     * How far one video is labeled.
     *
     * @param status of the mark that covers the whole video and all classes, if there is one
     */
    public record VideoProgress(int instanceCount, int entryCount, Optional<ReviewedRange.Status> status) {}

    /** What the player shows of a video besides its frames. {@code events} are those of the current model. */
    public record VideoContent(VideoLabels labels, List<EventView> events) {}

    /**
     * Where an edit took effect.
     *
     * @param id of the instance that it added or changed, if that is a single one
     */
    public record EditResult(Optional<String> video, Optional<String> id, Optional<Integer> frame) {
        private static EditResult of(LabelDiff diff) {
            AnnotationSet touched = diff.added().concat(diff.removed()).withVideos(Map.of());
            boolean isLocal =
                    touched.classes().isEmpty() && touched.getVideoNames().size() == 1;
            return new EditResult(
                    touched.getVideoNames().stream().filter(_ -> isLocal).findFirst(),
                    diff.added().tracks().stream()
                            .filter(_ -> isLocal)
                            .findFirst()
                            .map(LabelEditor::computeId),
                    touched.tracks().stream()
                            .filter(_ -> isLocal)
                            .flatMap(track -> track.getLabeledFrames().stream())
                            .findFirst());
        }
    }

    private final WorkspaceOptions options;
    private final NoticeLog notices;
    private final LabelStore store;
    private final VideoLibrary library;
    private final VideoPreparer preparer;
    private final BackgroundTrainer trainer;
    private final ModelResults results;

    /** Lists the videos without opening them. {@code warnings} receives each notice of {@link #readStatus} too. */
    public Workspace(WorkspaceOptions options, Cache cache, Consumer<String> warnings) {
        this.options = options;
        notices = new NoticeLog(warnings);
        VideoDirectory directory = new VideoDirectory(options.videos(), cache);
        options.model().ifPresent(file -> checkModelFile(file, options.labels()));
        store = new LabelStore(LabelFile.open(options.labels(), directory, notices), notices);
        library = new VideoLibrary(directory, cache, notices);
        Set<String> labeledVideos = store.readSnapshot().annotations().getVideoNames();
        warnOfMissingVideos(labeledVideos, directory);
        IncrementalTrainer incrementalTrainer = new IncrementalTrainer(
                options.training(), Optional.empty(), options.pretrained().openStore(cache, warnings), cache, notices);
        preparer = new VideoPreparer(library, incrementalTrainer, cache, labeledVideos);
        trainer = new BackgroundTrainer(
                incrementalTrainer, library, preparer, options.model().map(file -> new ModelOutput(file, notices)));
        results = new ModelResults(trainer, incrementalTrainer, library, store);
        options.model()
                .filter(file -> file.toFile().length() > 0)
                .map(new Fewclicks(cache.root(), warnings).withPretrained(options.pretrained())::readModel)
                .ifPresent(trainer::loadModel);
    }

    public VideoLibrary getLibrary() {
        return library;
    }

    public ModelResults getResults() {
        return results;
    }

    /** The first call starts to compute what does not depend on labels. */
    public Overview start() {
        preparer.start();
        return new Overview(
                formatPath(options.videos()),
                formatPath(store.getPath()),
                options.model().map(Workspace::formatPath),
                List.copyOf(library.getNames()));
    }

    public WorkspaceStatus readStatus() {
        LabelStore.Snapshot snapshot = store.readSnapshot();
        AnnotationSet labels = snapshot.annotations();
        Map<String, Long> counts =
                labels.tracks().stream().collect(Collectors.groupingBy(AnnotatedTrack::label, Collectors.counting()));
        return new WorkspaceStatus(
                snapshot.revision(),
                labels.classes().stream()
                        .map(label -> new ClassCount(label, counts.getOrDefault(label, 0L)))
                        .toList(),
                LabelDiff.countEntries(labels),
                snapshot.error(),
                snapshot.restorableCount(),
                notices.listNotices(),
                library.getErrors(),
                preparer.getStatus(),
                trainer.getStatus(),
                results.findSummary(labels));
    }

    /** By video, for those that have labels. */
    public Map<String, VideoProgress> readProgress() {
        Map<String, VideoProgress> progress = new HashMap<>();
        store.readSnapshot()
                .annotations()
                .groupByVideo()
                .forEach((video, labels) -> progress.put(
                        video,
                        new VideoProgress(
                                labels.tracks().size(),
                                LabelDiff.countEntries(labels),
                                labels.reviewedRanges().stream()
                                        .filter(range -> range.frames().isEmpty()
                                                && range.label().isEmpty())
                                        .map(ReviewedRange::status)
                                        .findFirst())));
        return progress;
    }

    /** Also makes {@code video} the next to be prepared. */
    public VideoContent readContent(String video) {
        preparer.prioritize(video);
        return new VideoContent(
                VideoLabels.of(
                        store.readSnapshot().annotations(),
                        video,
                        trainer.findState().flatMap(ModelState::labels)),
                results.listVideoEvents(video));
    }

    /** Empty until the shots have been detected in the background, so repeat the call. */
    public Optional<List<FrameInterval>> requestShots(String video) {
        library.openSeekable(video);
        return preparer.requestShots(video);
    }

    /**
     * The boxes of the instance {@code id} within {@code radius} frames of its labeled frame nearest to {@code frame}. A
     * radius of up to 3 is quick, since it uses the frames that the player has decoded.
     */
    public List<FrameBox> previewBoxes(String video, String id, int frame, int radius) {
        SeekableVideo seekable = library.openSeekable(video);
        AnnotatedTrack track = new LabelEditor(store.readSnapshot().annotations()).getTrack(video, id);
        if (radius <= BoxPreviewer.MIN_RADIUS_FRAMES) {
            return library.callWithReader(
                    seekable,
                    reader -> new BoxPreviewer(seekable, reader, preparer.findObjectDetector())
                            .propagate(track, frame, radius));
        }
        try (SeekableVideo.FrameReader reader = seekable.openReader()) {
            return new BoxPreviewer(seekable, reader, preparer.findObjectDetector()).propagate(track, frame, radius);
        }
    }

    /** Returns once the edit is on disk. {@code clientId} names the undo history. */
    public EditResult applyEdit(String clientId, LabelEdit edit) {
        VideoMetadataProvider provider =
                edit instanceof LabelEdit.VideoEdit videoEdit && !(edit instanceof LabelEdit.Delete)
                        ? library.createProvider(videoEdit.video())
                        : VideoMetadataProvider.UNKNOWN;
        return EditResult.of(store.edit(clientId, labels -> new LabelEditor(labels).apply(edit), provider));
    }

    /** Labels the event of a question as {@code label}, with a click on {@code frame}, which was on screen. */
    public EditResult acceptQuestion(String clientId, String questionId, String label, int frame) {
        ReviewItem item = results.getQuestion(questionId);
        return EditResult.of(store.edit(
                clientId,
                labels -> new LabelEditor(labels).acceptEvent(item, label, frame),
                VideoMetadataProvider.UNKNOWN));
    }

    /** Rejects the event of a question, or marks its frames as empty if it has none. */
    public EditResult rejectQuestion(String clientId, String questionId) {
        ReviewItem item = results.getQuestion(questionId);
        return EditResult.of(store.edit(
                clientId, labels -> new LabelEditor(labels).rejectItem(item), VideoMetadataProvider.UNKNOWN));
    }

    public EditResult undo(String clientId) {
        return EditResult.of(store.undo(clientId));
    }

    public EditResult redo(String clientId) {
        return EditResult.of(store.redo(clientId));
    }

    public EditResult restoreLabels(String clientId) {
        return EditResult.of(store.restore(clientId));
    }

    public void discardRestorableLabels() {
        store.discardRestorable();
    }

    public void dismissNotice(String notice) {
        notices.dismiss(notice);
    }

    /**
     * Trains on the current labels in the background.
     *
     * @param isFull whether to train the actor detector too, even if there is one
     */
    public void startTraining(boolean isFull) {
        trainer.train(store.readSnapshot().annotations(), isFull);
    }

    public void cancelTraining() {
        trainer.cancel();
    }

    /** Cancels the background work and waits for it to end, so that no file is written afterward. */
    @Override
    public void close() {
        // The preparer comes first, since the end of a training would resume it.
        preparer.close();
        trainer.close();
        library.close();
    }

    private static void checkModelFile(Path model, Path labels) {
        if (formatPath(model).equals(formatPath(labels))) {
            throw new BadInputException(model, "is named by both --labels and --model; give each its own file");
        }
        new OutputGuard(List.of(labels)).checkFile(model, FileKind.MODEL);
    }

    private void warnOfMissingVideos(Set<String> labeledVideos, VideoDirectory directory) {
        List<String> missing = labeledVideos.stream()
                .filter(name -> directory.find(name).isEmpty())
                .toList();
        if (!missing.isEmpty()) {
            notices.accept(
                    "The labels name videos that are not in " + options.videos() + " (" + missing.size() + ", such as '"
                            + missing.getFirst() + "'). Their labels stay in the file, and are not trained on.");
        }
    }

    private static String formatPath(Path path) {
        return path.toAbsolutePath().normalize().toString();
    }
}
