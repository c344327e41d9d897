package org.fewclicks.nn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.nn.InputPreprocessorTest.FRAME_COUNT;
import static org.fewclicks.nn.InputPreprocessorTest.SIZE;
import static org.fewclicks.nn.InputPreprocessorTest.createSquareMask;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.labeling.FrameWeighting;
import org.fewclicks.labeling.InterpolatedPseudoLabels;
import org.fewclicks.labeling.LabeledFramePool;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.nn.pretrained.VideoTokens;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A backbone's tokens as input of the segmentation network. The video is that of {@link InputPreprocessorTest}. */
class TokenInputTest {
    private static final Size GRID = InputSize.toPatchGrid(SIZE);

    private final Cache cache;
    private final Video video;

    TokenInputTest(@TempDir Path directory) {
        cache = new Cache(directory);
        video = InputPreprocessorTest.writeVideo(directory);
    }

    @Test
    void aFrameGetsTheTokensOfTheNearestSampledFrame() {
        TokenReducer reducer = new TokenReducer(createTokens(4), List.of(video));
        List<TokenGrid> allGrids = createTokens(1).load(video);

        InputTensor input = InputTensorCache.of(List.of(video), SIZE, Optional.of(reducer), cache)
                .get(0);

        int[] nearestSamples = {0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 8, 8};
        for (int frame = 0; frame < FRAME_COUNT; frame++) {
            assertThat(input.getFrame(frame).tokens())
                    .hasSize(GRID.area() * TokenReducer.CHANNEL_COUNT)
                    .isEqualTo(reducer.reduce(allGrids.get(nearestSamples[frame])));
        }
        assertThat(input.getFrame(1).tokens()).isNotEqualTo(input.getFrame(2).tokens());
    }

    @Test
    void eachPriorChannelFindsTheObjectOfTheFirstMask() {
        List<TokenGrid> grids = createTokens(1).load(video);
        TokenPriorChannels prior = new TokenPriorChannels(grids.getFirst(), createSquareMask(0));

        List<List<Heatmap>> channels = grids.stream().map(prior::addFrame).toList();

        assertThat(createSquareMask(0).iou(createSquareMask(FRAME_COUNT - 1))).isLessThan(0.3);
        assertThat(channels.getLast())
                .hasSize(TokenPriorChannels.CHANNEL_COUNT)
                .allSatisfy(map -> assertThat(map.toMask(0.5, SIZE).iou(createSquareMask(FRAME_COUNT - 1)))
                        .isGreaterThan(0.7));
    }

    @Test
    void anObjectsInputEndsWithItsPriorChannels() {
        VosObject object = new VosObject(video, List.of(2, 7, 11), createSquareMask(2));
        InputTensorCache inputs = VosObject.createInputs(
                List.of(object), SIZE, Optional.of(new TokenReducer(createTokens(1), List.of(video))), cache);
        int channelCount = inputs.getChannels().pixelCount();

        byte[] pixels = inputs.get(0).getFrame(2).pixels();

        assertThat(pixels).hasSize(SIZE.area() * channelCount);
        float[] lastChannel = new float[SIZE.area()];
        for (int cell = 0; cell < lastChannel.length; cell++) {
            lastChannel[cell] =
                    pixels[(cell + 1) * channelCount - 1] / InputTensor.QUANTIZATION_SCALE / MaskPriorChannels.GAIN;
        }
        assertThat(new Heatmap(SIZE, lastChannel).toMask(0.5, SIZE).iou(createSquareMask(11)))
                .isGreaterThan(0.7);
    }

    @Test
    @Tag("slow")
    void theNetworkLearnsFromTokensAlone() {
        Size size = MovingSquareFixtures.SIZE;
        InputChannels channels = new InputChannels(InputPreprocessor.CHANNEL_COUNT, 1);
        List<InputTensorCache.InputLoader> loaders = IntStream.range(0, MovingSquareFixtures.VIDEO_COUNT)
                .mapToObj(videoIndex ->
                        new InputTensorCache.InputLoader(CacheKey.of(videoIndex), () -> createTokenInput(videoIndex)))
                .toList();
        LabeledFramePool labels = MovingSquareFixtures.createOracle()
                .labelFrames(
                        MovingSquareFixtures.createOracle().createEmptyPool(),
                        IntStream.range(0, loaders.size())
                                .mapToObj(videoIndex -> new FrameId(videoIndex, 9))
                                .toList());

        SegmentationModel model = new SegmentationTrainer(new InputTensorCache(size, channels, loaders, cache), cache)
                .train(
                        SegmentationModel.createUntrained(channels, 1),
                        new InterpolatedPseudoLabels(labels, FrameWeighting.MASKING, 1),
                        80,
                        1);

        Heatmap mask = model.predict(createTokenInput(13)).masks().get(9);
        assertThat(mask.size()).isEqualTo(size);
        assertThat(mask.toMask(0.5, size).computeBoundingBox().orElseThrow().iou(MovingSquareFixtures.getBox(13, 9)))
                .isGreaterThan(0.7);
    }

    /** The pixels are blank, and a token is the square's coverage of its patch. */
    private static InputTensor createTokenInput(int videoIndex) {
        Size size = MovingSquareFixtures.SIZE;
        Size grid = InputSize.toPatchGrid(size);
        List<byte[]> tokens = new ArrayList<>();
        for (int frame = 0; frame < MovingSquareFixtures.FRAME_COUNT; frame++) {
            Box square = MovingSquareFixtures.getBox(videoIndex, frame).scaled(0.25, 0.25);
            byte[] coverage = new byte[grid.area()];
            for (int y = 0; y < grid.height(); y++) {
                for (int x = 0; x < grid.width(); x++) {
                    coverage[y * grid.width() + x] =
                            InputTensor.quantize(2 * (float) square.intersection(new Box(x, y, x + 1, y + 1)));
                }
            }
            tokens.add(coverage);
        }
        return new InputTensor(
                size,
                Collections.nCopies(tokens.size(), new byte[size.area() * InputPreprocessor.CHANNEL_COUNT]),
                tokens,
                1);
    }

    private VideoTokens createTokens(int frameStep) {
        return new VideoTokens(new FakeBackbone(), GRID, frameStep, cache);
    }
}
