package org.fewclicks.nn;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.flow.OpenCv;
import org.fewclicks.geometry.Mask;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.TokenGrid;
import org.fewclicks.video.Video;

/**
 * An object of semi-supervised video object segmentation, specified by its first mask.
 *
 * @param frames the indices of the frames to segment, ascending; {@code firstMask} belongs to the first
 */
public record VosObject(Video video, List<Integer> frames, Mask firstMask) {
    /**
     * An input for each object: the channels of {@link InputPreprocessor}, then those of {@link MaskPriorChannels}.
     *
     * @param reducer of the tokens of every frame; if present, {@link TokenPriorChannels} follow
     */
    public static InputTensorCache createInputs(
            List<VosObject> objects, Size size, Optional<TokenReducer> reducer, Cache cache) {
        List<InputTensorCache.InputLoader> loaders = objects.stream()
                .map(object -> new InputTensorCache.InputLoader(
                        CacheKey.of(
                                VosObject.class,
                                object.video.key(),
                                object.frames,
                                object.firstMask,
                                size,
                                reducer.map(present -> present.computeKey(object.video))),
                        () -> object.createInput(size, reducer)))
                .toList();
        int pixelChannelCount = InputPreprocessor.CHANNEL_COUNT + MaskPriorChannels.CHANNEL_COUNT;
        InputChannels channels = reducer.isPresent()
                ? new InputChannels(pixelChannelCount + TokenPriorChannels.CHANNEL_COUNT, TokenReducer.CHANNEL_COUNT)
                : new InputChannels(pixelChannelCount, 0);
        return new InputTensorCache(size, channels, loaders, cache);
    }

    /** The channel of {@code input} that contains the first mask, propagated by optical flow. */
    public static List<Heatmap> extractPropagatedMasks(InputTensor input) {
        List<Heatmap> maps = new ArrayList<>();
        for (byte[] pixels : input.frames()) {
            float[] values = new float[input.size().area()];
            int channelCount = pixels.length / values.length;
            for (int cell = 0; cell < values.length; cell++) {
                values[cell] = pixels[cell * channelCount + InputPreprocessor.CHANNEL_COUNT]
                        / InputTensor.QUANTIZATION_SCALE
                        / MaskPriorChannels.GAIN;
            }
            maps.add(new Heatmap(input.size(), values));
        }
        return maps;
    }

    private InputTensor createInput(Size size, Optional<TokenReducer> reducer) {
        List<byte[]> baseChannels =
                InputPreprocessor.preprocessVideo(video, size).frames();
        List<byte[]> priorChannels = MaskPriorChannels.computeChannels(video, frames.getFirst(), firstMask, size);
        InputTensor input = new InputTensor(
                size,
                frames.stream()
                        .map(frame -> concatenateChannels(
                                baseChannels.get(frame), priorChannels.get(frame - frames.getFirst()), size))
                        .toList());
        return reducer.map(present -> addTokens(input, present)).orElse(input);
    }

    private InputTensor addTokens(InputTensor input, TokenReducer reducer) {
        List<TokenGrid> grids =
                frames.stream().map(reducer.getSource().load(video)::get).toList();
        TokenPriorChannels prior = new TokenPriorChannels(grids.getFirst(), firstMask);
        List<byte[]> pixels = new ArrayList<>();
        for (int i = 0; i < grids.size(); i++) {
            pixels.add(concatenateChannels(
                    input.frames().get(i), upsampleMaps(prior.addFrame(grids.get(i)), input.size()), input.size()));
        }
        return new InputTensor(
                input.size(), pixels, grids.stream().map(reducer::reduce).toList(), 1);
    }

    /** Resizes each of {@code maps} to {@code size}, as one channel. */
    private static byte[] upsampleMaps(List<Heatmap> maps, Size size) {
        byte[] pixels = new byte[size.area() * maps.size()];
        for (int channel = 0; channel < maps.size(); channel++) {
            Heatmap map = maps.get(channel);
            float[] values = OpenCv.resizeBicubic(map.size(), map.values(), size);
            for (int cell = 0; cell < values.length; cell++) {
                pixels[cell * maps.size() + channel] = InputTensor.quantize(MaskPriorChannels.GAIN * values[cell]);
            }
        }
        return pixels;
    }

    private static byte[] concatenateChannels(byte[] first, byte[] second, Size size) {
        int firstCount = first.length / size.area();
        int secondCount = second.length / size.area();
        byte[] pixels = new byte[first.length + second.length];
        for (int cell = 0; cell < size.area(); cell++) {
            int offset = cell * (firstCount + secondCount);
            System.arraycopy(first, cell * firstCount, pixels, offset, firstCount);
            System.arraycopy(second, cell * secondCount, pixels, offset + firstCount, secondCount);
        }
        return pixels;
    }
}
