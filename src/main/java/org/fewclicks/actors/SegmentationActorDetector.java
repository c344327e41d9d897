package org.fewclicks.actors;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.chunk.ChunkContext;
import org.fewclicks.flow.FlowField;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.FrameDetection;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.ConnectedComponent;
import org.fewclicks.nn.Heatmap;
import org.fewclicks.nn.InputChannels;
import org.fewclicks.nn.InputPreprocessor;
import org.fewclicks.nn.InputTensor;
import org.fewclicks.nn.InputTensorCache;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;

/** Detects actors as the connected components of a segmentation network's box heatmap. */
public record SegmentationActorDetector(SegmentationModel model) implements ActorDetector {
    private static final Size INPUT_SIZE = new Size(64, 48);

    /** Heatmaps are averaged over this many frames on each side. */
    private static final int SMOOTHING_RADIUS = 2;

    /** A score is multiplied by the component's relative mass to this power: larger components are likelier actors. */
    private static final double MASS_EXPONENT = 0.25;

    /** A randomly initialized network of the shape that this detector needs. */
    public static SegmentationModel createUntrainedModel(int seed) {
        return SegmentationModel.createUntrained(InputChannels.PIXELS_ONLY, seed);
    }

    /** The network inputs of {@code chunks}, which have one zoom; missing ones are computed and stored in {@code cache}. */
    public static InputTensorCache prepareInputs(List<VideoChunk> chunks, TrajectorySettings settings, Cache cache) {
        return InputTensorCache.ofLoaders(
                chunks.stream()
                        .map(chunk -> new InputTensorCache.InputLoader(
                                computeInputKey(chunk, settings),
                                () -> computeInput(ChunkContext.of(chunk, settings, cache))))
                        .toList(),
                getInputSize(chunks.getFirst()),
                cache);
    }

    private static CacheKey computeInputKey(VideoChunk chunk, TrajectorySettings settings) {
        return CacheKey.of(SegmentationActorDetector.class, chunk.video().key(), settings, getInputSize(chunk));
    }

    private static InputTensor computeInput(ChunkContext chunk) {
        return computeInput(chunk, chunk.computeResidualFlow(getInputSize(chunk.getChunk())));
    }

    private static InputTensor computeInput(ChunkContext chunk, List<FlowField> flows) {
        return InputPreprocessor.preprocessFrames(
                chunk.getFrames(), chunk.getVideo().size(), flows, getInputSize(chunk.getChunk()));
    }

    /** Empty if nothing moves in {@code chunk}, since every tracklet would be dropped. */
    private static Optional<InputTensor> loadInput(ChunkContext chunk) {
        if (chunk.getCache().isPresent()) {
            InputTensor input = new InputTensorCache.InputLoader(
                            computeInputKey(chunk.getChunk(), chunk.getTrajectorySettings()), () -> computeInput(chunk))
                    .loadInput(chunk.getCache().get());
            return chunk.getTrajectories().isEmpty() ? Optional.empty() : Optional.of(input);
        }
        List<FlowField> flows = chunk.computeResidualFlow(getInputSize(chunk.getChunk()));
        return chunk.getTrajectories().isEmpty() ? Optional.empty() : Optional.of(computeInput(chunk, flows));
    }

    private static Size getInputSize(VideoChunk chunk) {
        int zoom = chunk.source().zoom();
        return new Size(zoom * INPUT_SIZE.width(), zoom * INPUT_SIZE.height());
    }

    @Override
    public List<FrameDetection> detectActors(ChunkContext chunk) {
        return loadInput(chunk).map(input -> detectComponents(chunk, input)).orElse(List.of());
    }

    private List<FrameDetection> detectComponents(ChunkContext chunk, InputTensor input) {
        Video video = chunk.getVideo();
        List<Heatmap> heatmaps = model.predict(input).boxes();
        List<FrameDetection> detections = new ArrayList<>();
        for (int frame = 0; frame < heatmaps.size(); frame++) {
            FrameInterval shot = chunk.getChunk().shots().findShot(frame);
            List<ConnectedComponent> components = ConnectedComponent.findComponents(Heatmap.averageOverFrames(
                    frame - shot.first(), SMOOTHING_RADIUS, heatmaps.subList(shot.first(), shot.last() + 1)));
            for (ConnectedComponent component : components) {
                Box box = component
                        .box()
                        .scaled(video.size().width(), video.size().height());
                double relativeMass = component.mass() / components.getFirst().mass();
                detections.add(
                        new FrameDetection(frame, box, component.score() * Math.pow(relativeMass, MASS_EXPONENT)));
            }
        }
        return List.copyOf(detections);
    }

    @Override
    public CacheKey getCacheKey(VideoChunk chunk) {
        return CacheKey.of(SegmentationActorDetector.class, model.key());
    }
}
