package org.fewclicks.chunk;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.flow.FlowField;
import org.fewclicks.geometry.FrameInterval;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.nn.pretrained.TiledBackbone;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.trajectories.TrajectorySet;
import org.fewclicks.trajectories.TrajectorySettings;
import org.fewclicks.video.ChunkReader;
import org.fewclicks.video.FrameReader;
import org.fewclicks.video.Video;
import org.fewclicks.video.VideoChunk;
import org.jspecify.annotations.Nullable;

/** A chunk with its label-independent data, which is computed once, on first use. Not thread-safe. */
public final class ChunkContext {
    /** Trajectories with a lower motion contrast are too noisy to localize motion. */
    private static final double MIN_SALIENT_CONTRAST = 2.5;

    private final VideoChunk chunk;
    private final FrameReader frames;
    private final TrajectorySettings settings;
    private final Optional<Cache> cache;
    private @Nullable List<Trajectory> trajectories;
    private final Map<Backbone, TokenSequence> tokensByBackbone = new HashMap<>();

    private ChunkContext(VideoChunk chunk, FrameReader frames, TrajectorySettings settings, Optional<Cache> cache) {
        this.chunk = chunk;
        this.frames = frames;
        this.settings = settings;
        this.cache = cache;
    }

    /** For a chunk with a file, whose stages are stored in {@code cache}. */
    public static ChunkContext of(VideoChunk chunk, TrajectorySettings settings, Cache cache) {
        return new ChunkContext(chunk, FrameReader.of(chunk.video()), settings, Optional.of(cache));
    }

    /** For a chunk that is processed once, so that its stages use no disk space. */
    public static ChunkContext of(ChunkReader.DecodedChunk decoded, TrajectorySettings settings) {
        return new ChunkContext(decoded.chunk(), FrameReader.of(decoded.frames()), settings, Optional.empty());
    }

    public FrameReader getFrames() {
        return frames;
    }

    public VideoChunk getChunk() {
        return chunk;
    }

    public Video getVideo() {
        return chunk.video();
    }

    public TrajectorySettings getTrajectorySettings() {
        return settings;
    }

    public Optional<Cache> getCache() {
        return cache;
    }

    /** Those that cross a shot boundary are omitted. */
    public List<Trajectory> getTrajectories() {
        if (trajectories == null) {
            trajectories =
                    loadTrajectories(() -> DenseTrajectories.extract(getVideo(), frames, settings, (_, _) -> {}));
        }
        return trajectories;
    }

    /**
     * The camera-compensated flow of each frame but the last, at {@code size}. The trajectories come from the same pass, so
     * flow is computed once if this is called before {@link #getTrajectories}.
     */
    public List<FlowField> computeResidualFlow(Size size) {
        List<FlowField> flows = new ArrayList<>();
        TrajectorySet extracted = DenseTrajectories.extract(
                getVideo(),
                frames,
                settings,
                (flow, frameCount) -> flows.addAll(Collections.nCopies(frameCount, flow.resize(size))));
        trajectories = loadTrajectories(() -> extracted);
        return flows;
    }

    public List<Trajectory> getSalientTrajectories() {
        return getTrajectories().stream()
                .filter(trajectory -> trajectory.contrast() >= MIN_SALIENT_CONTRAST)
                .toList();
    }

    public TokenSequence getTokens(Backbone backbone) {
        int zoom = chunk.source().zoom();
        return tokensByBackbone.computeIfAbsent(
                backbone, _ -> TokenSequence.load(this, zoom == 1 ? backbone : new TiledBackbone(backbone, zoom)));
    }

    /** The samples within the shot that contains {@code frame}; the nearest sample if the shot has none. */
    public TokenSequence getShotTokens(Backbone backbone, int frame) {
        TokenSequence tokens = getTokens(backbone);
        FrameInterval shot = chunk.shots().findShot(frame);
        int from = (int)
                tokens.frames().stream().filter(sample -> sample < shot.first()).count();
        int to = (int)
                tokens.frames().stream().filter(sample -> sample <= shot.last()).count();
        if (from == to) {
            from = tokens.findNearestSample(shot.getMiddleFrame());
            to = from + 1;
        }
        return new TokenSequence(
                tokens.frames().subList(from, to), tokens.grids().subList(from, to));
    }

    /** The frames on which tokens are computed, about five per second. */
    public static List<Integer> listSampleFrames(VideoChunk chunk) {
        return TokenSequence.selectFrames(chunk.video().frameCount(), chunk.getFrameRate());
    }

    private List<Trajectory> loadTrajectories(Supplier<TrajectorySet> extractor) {
        return cache
                .map(presentCache -> new DenseTrajectories(settings, presentCache).load(getVideo(), extractor))
                .orElseGet(extractor)
                .trajectories()
                .stream()
                .filter(this::isWithinOneShot)
                .toList();
    }

    private boolean isWithinOneShot(Trajectory trajectory) {
        return chunk.shots().findShot(trajectory.start()).contains(trajectory.start() + trajectory.getStepCount());
    }

    /** The result of a stage for this chunk. {@code key} must cover the stage's code and its other inputs. */
    public <T> T computeCached(String stage, CacheKey key, Codec<T> codec, Supplier<T> compute) {
        return cache.map(presentCache -> presentCache.get(
                        stage,
                        CacheKey.of(
                                key,
                                settings,
                                getVideo().key(),
                                chunk.shots(),
                                chunk.source().zoom()),
                        codec,
                        compute))
                .orElseGet(compute);
    }
}
