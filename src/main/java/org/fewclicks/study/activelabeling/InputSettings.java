package org.fewclicks.study.activelabeling;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;
import org.fewclicks.cache.Cache;
import org.fewclicks.dataset.Dataset;
import org.fewclicks.experiment.Study;
import org.fewclicks.nn.InputSize;
import org.fewclicks.nn.TokenReducer;
import org.fewclicks.nn.pretrained.DinoBackbone;
import org.fewclicks.nn.pretrained.ModelStore;
import org.fewclicks.nn.pretrained.PretrainedModel;
import org.fewclicks.nn.pretrained.PretrainedNetworks;
import org.fewclicks.nn.pretrained.PretrainedUse;
import org.fewclicks.nn.pretrained.VideoTokens;
import org.fewclicks.video.Video;

/**
 * What the network of the active learning loop sees.
 *
 * @param pretrained whether it gets DINOv2's tokens beside color and motion
 * @param tokenStep tokens are computed on every this many frames, and the other frames get the nearest
 */
public record InputSettings(
        InputSize resolution,
        @ExternalName("pretrained") PretrainedUse pretrained,
        @ExternalName("token-step") int tokenStep) {
    /** The backbone's memory grows with the square of the number of patches. */
    private static final int MAX_PATCH_COUNT = 4096;

    public InputSettings {
        Preconditions.checkRange("token-step", tokenStep, 1, 1000);
        int patchCount = InputSize.toPatchGrid(resolution.toSize()).area();
        if (pretrained == PretrainedUse.DEFAULT && patchCount > MAX_PATCH_COUNT) {
            throw new BadInputException("input-width=" + resolution.inputWidth() + " and input-height="
                    + resolution.inputHeight() + " give the backbone " + patchCount + " patches, but at most "
                    + MAX_PATCH_COUNT + " are supported; decrease them, or set pretrained=none");
        }
    }

    boolean usesBackbone() {
        return pretrained == PretrainedUse.DEFAULT;
    }

    void fetchWeights(Cache cache, Consumer<String> messages) {
        if (usesBackbone()) {
            PretrainedNetworks.fetchWeights(ModelStore.openCache(cache, System.getenv(), messages), false);
        }
    }

    List<String> listPretrainedModels() {
        return usesBackbone() ? List.of(PretrainedModel.DINOV2_SMALL.name()) : List.of();
    }

    /** Empty without a backbone. */
    Optional<VideoTokens> openTokens(Cache cache) {
        return usesBackbone()
                ? Optional.of(new VideoTokens(
                        DinoBackbone.load(ModelStore.openDownloaded(cache)),
                        InputSize.toPatchGrid(resolution.toSize()),
                        tokenStep,
                        cache))
                : Optional.empty();
    }

    /** Computes the tokens that the cache lacks, and fits their reduction to the training videos. */
    Optional<TokenReducer> createReducer(Dataset dataset, Cache cache) {
        return openTokens(cache).map(tokens -> {
            tokens.precompute(dataset.listVideos());
            return new TokenReducer(
                    tokens, dataset.train().stream().map(Dataset.Sample::video).toList());
        });
    }

    /** The stages that compute the tokens, and then the inputs of some videos by {@code inputCreator}. */
    List<Study.Stage> listStages(
            Dataset dataset, Cache cache, BiConsumer<List<Video>, Optional<TokenReducer>> inputCreator) {
        List<Study.Stage> stages = new ArrayList<>();
        if (usesBackbone()) {
            stages.add(new Study.Stage(
                    "tokens",
                    List.of(this),
                    dataset.listVideos(),
                    videos -> openTokens(cache).orElseThrow().precompute(videos)));
        }
        stages.add(new Study.Stage(
                "clips",
                List.of(this),
                dataset.listVideos(),
                videos -> inputCreator.accept(videos, createReducer(dataset, cache))));
        return stages;
    }
}
