package org.fewclicks.proposals;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.Parallel;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.geometry.FramePoint;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.BFloat16Vector;
import org.fewclicks.learn.NystroemProjection;
import org.fewclicks.trajectories.DenseTrajectories;
import org.fewclicks.trajectories.TrajectorySet;
import org.fewclicks.video.Video;
import org.jspecify.annotations.Nullable;

/** Computes proposals and their feature vectors through cached stages. Independent of labels and seeds. */
public final class ProposalPipeline {
    /** More landmarks from one video would be nearly collinear. */
    private static final int MAX_LANDMARKS_PER_VIDEO = 16;

    /** Codebooks and landmarks are sampled from at most this many training videos, as each must be read for them. */
    private static final int MAX_SAMPLED_VIDEOS = 512;

    /** Tubes per batch, which bounds the memory of unprojected Fisher vectors. */
    private static final int BATCH_SIZE = 192;

    /** A video's proposals, and the additional tubes, such as ground truth, that were encoded with them. */
    public record EncodedProposals(VideoProposals videoProposals, List<Proposal> extras) {}

    /** External proposals per video, with their cache key. */
    public record ProposalProvider(Function<Video, List<Tube>> tubes, Function<Video, CacheKey> key) {}

    private record RawProposals(List<PackedTube> proposals, List<FramePoint> motionCenters) {}

    private static final Codec<RawProposals> RAW_PROPOSALS_CODEC = new Codec<>(
            (out, tubes) -> out.put(PackedTube.CODEC.toListCodec(), tubes.proposals)
                    .put(TrajectorySet.CENTERS_CODEC, tubes.motionCenters),
            in -> new RawProposals(in.get(PackedTube.CODEC.toListCodec()), in.get(TrajectorySet.CENTERS_CODEC)));

    private static final Codec<List<BFloat16Vector>> VECTORS_CODEC = Codecs.BFLOAT16_VECTOR.toListCodec();

    private final PipelineSettings settings;
    private final List<Video> sampledVideos;
    private final Optional<ProposalProvider> provider;
    private final Cache cache;
    private final DenseTrajectories trajectories;
    private final CacheKey encodingKey;
    private @Nullable Encoding encoder;

    private record Encoding(FisherEncoder fisher, UnaryOperator<float[][]> projection) {}

    /**
     * @param training the videos from which codebooks and landmarks are sampled
     * @param provider external proposals that replace clustering
     */
    public ProposalPipeline(
            PipelineSettings settings, List<Video> training, Optional<ProposalProvider> provider, Cache cache) {
        this.settings = settings;
        int sampledCount = Math.min(MAX_SAMPLED_VIDEOS, training.size());
        this.sampledVideos = IntStream.range(0, sampledCount)
                .mapToObj(i -> training.get((int) ((long) i * training.size() / sampledCount)))
                .toList();
        this.provider = provider;
        this.cache = cache;
        trajectories = new DenseTrajectories(settings.trajectories(), cache);
        encodingKey = CacheKey.of(
                ProposalPipeline.class,
                FisherEncoder.computeKey(settings.fisher(), trajectories, this.sampledVideos),
                settings.projection(),
                Parallel.map(this.sampledVideos, this::computeProposalsKey));
    }

    /** Fills the cache with these videos' proposals. */
    public void cacheProposals(List<Video> videos) {
        Parallel.map(
                "Trajectories and proposals",
                videos,
                video -> loadProposals(video).proposals.size());
    }

    /** Fills the cache with the codebooks. */
    public void cacheCodebooks() {
        loadFisherEncoder();
    }

    /** Encodes each video's proposals, and the additional tubes that {@code extras} returns for it. */
    public List<EncodedProposals> encodeProposals(List<Video> videos, Function<Video, List<Tube>> extras) {
        List<RawProposals> tubes = Parallel.map("Trajectories and proposals", videos, this::loadProposals);
        List<Integer> indices = IntStream.range(0, videos.size()).boxed().toList();
        List<CacheKey> keys = Parallel.map(
                videos, video -> CacheKey.of(encodingKey, computeProposalsKey(video), extras.apply(video)));
        if (!keys.stream().allMatch(key -> cache.contains("vectors", key))) {
            checkHeapCapacity(
                    tubes.stream().mapToLong(raw -> raw.proposals.size()).sum());
            getEncoding();
        }
        return Parallel.map("Fisher vectors", indices, i -> {
            Video video = videos.get(i);
            List<PackedTube> allTubes = new ArrayList<>(tubes.get(i).proposals);
            extras.apply(video).forEach(tube -> allTubes.add(PackedTube.of(tube)));
            List<BFloat16Vector> vectors =
                    cache.get("vectors", keys.get(i), VECTORS_CODEC, () -> encodeTubes(video, allTubes));
            List<Proposal> encoded = IntStream.range(0, allTubes.size())
                    .mapToObj(n -> new Proposal(allTubes.get(n), vectors.get(n)))
                    .toList();
            int count = tubes.get(i).proposals.size();
            return new EncodedProposals(
                    new VideoProposals(video, encoded.subList(0, count), tubes.get(i).motionCenters),
                    encoded.subList(count, allTubes.size()));
        });
    }

    private CacheKey computeProposalsKey(Video video) {
        return CacheKey.of(
                ProposalPipeline.class,
                trajectories.computeKey(video),
                provider.isPresent() ? provider.get().key.apply(video) : settings.clustering());
    }

    private RawProposals loadProposals(Video video) {
        return cache.get("proposals", computeProposalsKey(video), RAW_PROPOSALS_CODEC, () -> {
            TrajectorySet trajectorySet = trajectories.load(video);
            double pixelScale = settings.trajectories().computePixelScale(video.size());
            List<Tube> tubes = provider.map(source -> source.tubes.apply(video))
                    .orElseGet(
                            () -> Apt.propose(video, trajectorySet.trajectories(), pixelScale, settings.clustering()));
            // Mining and inference need at least one proposal per video.
            List<Tube> nonEmpty = tubes.isEmpty()
                    ? List.of(Tube.still(0, video.frameCount() - 1, video.size().toBox()))
                    : tubes;
            return new RawProposals(nonEmpty.stream().map(PackedTube::of).toList(), trajectorySet.centers());
        });
    }

    private List<BFloat16Vector> encodeTubes(Video video, List<PackedTube> tubes) {
        TrajectorySet trajectorySet = trajectories.load(video);
        Encoding encoding = getEncoding();
        List<BFloat16Vector> vectors = new ArrayList<>();
        for (int from = 0; from < tubes.size(); from += BATCH_SIZE) {
            List<Tube> batch = tubes.subList(from, Math.min(tubes.size(), from + BATCH_SIZE)).stream()
                    .map(PackedTube::unpack)
                    .toList();
            for (float[] vector :
                    encoding.projection.apply(encoding.fisher.encode(trajectorySet.trajectories(), batch))) {
                vectors.add(BFloat16Vector.of(vector));
            }
        }
        return vectors;
    }

    private FisherEncoder loadFisherEncoder() {
        return FisherEncoder.learn(settings.fisher(), trajectories, sampledVideos);
    }

    private synchronized Encoding getEncoding() {
        if (encoder == null) {
            FisherEncoder fisher = loadFisherEncoder();
            encoder = new Encoding(
                    fisher,
                    settings.projection() == 0
                            ? UnaryOperator.identity()
                            : new NystroemProjection(sampleLandmarks(fisher))::apply);
        }
        return encoder;
    }

    /** Fisher vectors of random proposals, distributed evenly over the sampled training videos. */
    private float[][] sampleLandmarks(FisherEncoder fisher) {
        long total = Math.min(settings.projection(), (long) MAX_LANDMARKS_PER_VIDEO * sampledVideos.size());
        List<Integer> indices = IntStream.range(0, sampledVideos.size()).boxed().toList();
        return Parallel.map("Landmarks", indices, i -> {
                    int count = (int) (total * (i + 1) / sampledVideos.size() - total * i / sampledVideos.size());
                    Video video = sampledVideos.get(i);
                    List<PackedTube> allTubes = loadProposals(video).proposals;
                    List<Tube> sampledTubes = Arrays.stream(RandomStreams.sampleWithoutReplacement(
                                    RandomStreams.createStream(0, "landmarks", i), allTubes.size(), count))
                            .mapToObj(allTubes::get)
                            .map(PackedTube::unpack)
                            .toList();
                    return fisher.encode(trajectories.load(video).trajectories(), sampledTubes);
                })
                .stream()
                .flatMap(Arrays::stream)
                .toArray(float[][]::new);
    }

    private void checkHeapCapacity(long proposalCount) {
        int dimension = settings.projection() == 0 ? loadFisherEncoder().getDimension() : settings.projection();
        double gigabytes = proposalCount * dimension * Short.BYTES / 1e9;
        if (gigabytes > 0.8 * Runtime.getRuntime().maxMemory() / 1e9) {
            throw new BadInputException(proposalCount + " proposals of " + dimension + " dimensions need "
                    + (int) Math.ceil(gigabytes) + " GB; set a smaller projection, or give Java more memory with"
                    + " JAVA_OPTS=-Xmx" + (int) Math.ceil(1.5 * gigabytes + 2) + "g");
        }
    }
}
