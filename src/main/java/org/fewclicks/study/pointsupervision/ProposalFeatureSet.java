package org.fewclicks.study.pointsupervision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.fewclicks.annotation.Instance;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.dataset.Dataset.Sample;
import org.fewclicks.experiment.Study.Stage;
import org.fewclicks.geometry.Tube;
import org.fewclicks.proposals.PipelineSettings;
import org.fewclicks.proposals.ProposalPipeline;
import org.fewclicks.proposals.ProposalPipeline.EncodedProposals;
import org.fewclicks.study.pointsupervision.PointSettings.ProposalSource;
import org.fewclicks.video.Video;

/** The encoded proposals and ground-truth tubes of each video, in the data set's order. */
record ProposalFeatureSet(
        ProposalSource source, PipelineSettings settings, List<EncodedProposals> train, List<EncodedProposals> test) {
    static ProposalFeatureSet of(Dataset data, ProposalSource source, PipelineSettings settings, Cache cache) {
        int trainingCount = data.train().size();
        List<EncodedProposals> all = createPipeline(data, source, settings, cache)
                .encodeProposals(data.listVideos(), indexGroundTruth(data));
        return new ProposalFeatureSet(
                source, settings, all.subList(0, trainingCount), all.subList(trainingCount, all.size()));
    }

    /** The computation of {@link #of}, as stages that a cluster can shard. */
    static List<Stage> listStages(Dataset data, ProposalSource source, PipelineSettings settings, Cache cache) {
        List<?> inputs = List.of(source, settings);
        List<Video> all = data.listVideos();
        Supplier<ProposalPipeline> pipeline = () -> createPipeline(data, source, settings, cache);
        return List.of(
                new Stage("proposals", inputs, all, shard -> pipeline.get().cacheProposals(shard)),
                new Stage(
                        "codebooks",
                        inputs,
                        all.subList(0, 1),
                        shard -> pipeline.get().cacheCodebooks()),
                new Stage(
                        "vectors",
                        inputs,
                        all,
                        shard -> pipeline.get().encodeProposals(shard, indexGroundTruth(data))));
    }

    private static ProposalPipeline createPipeline(
            Dataset data, ProposalSource source, PipelineSettings settings, Cache cache) {
        return new ProposalPipeline(
                settings, data.train().stream().map(Sample::video).toList(), findProvider(data, source), cache);
    }

    private static Function<Video, List<Tube>> indexGroundTruth(Dataset data) {
        Map<Video, List<Tube>> truth = new HashMap<>();
        Stream.concat(data.train().stream(), data.test().stream())
                .forEach(sample -> truth.put(
                        sample.video(),
                        sample.boxes().stream().map(Instance::tube).toList()));
        return video -> Objects.requireNonNull(truth.get(video));
    }

    boolean matchesSettings(PointSettings requested) {
        return source == requested.proposals() && settings.equals(requested.pipeline());
    }

    private static Optional<ProposalPipeline.ProposalProvider> findProvider(Dataset data, ProposalSource source) {
        return source == ProposalSource.APT
                ? Optional.empty()
                : Optional.of(data.proposals()
                        .map(files -> new ProposalPipeline.ProposalProvider(files::readTubes, files::computeKey))
                        .orElseThrow(
                                () -> new BadInputException("proposals=files needs a directory 'proposals' in the data"
                                        + " directory, with an APT file for each video; " + data.title()
                                        + " has none")));
    }
}
