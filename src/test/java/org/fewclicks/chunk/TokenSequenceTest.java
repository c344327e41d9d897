package org.fewclicks.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.geometry.Size;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.video.ChunkReader;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoChunk;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TokenSequenceTest {
    @Test
    void fiveFramesPerSecondAreSampledIncludingTheFirstAndTheLast() {
        assertThat(TokenSequence.selectFrames(25, 25)).containsExactly(0, 6, 12, 18, 24);
        assertThat(TokenSequence.selectFrames(121, 120)).containsExactly(0, 30, 60, 90, 120);
        assertThat(TokenSequence.selectFrames(3, 1)).containsExactly(0, 1, 2);
        assertThat(TokenSequence.selectFrames(3, 60)).containsExactly(0, 2);
        assertThat(TokenSequence.selectFrames(1, 25)).containsExactly(0);
    }

    @Test
    void onlySamplesInWhichSomethingHasChangedGetNewTokens() {
        Size size = ChunkFixtures.VIDEO.size();
        SplittableRandom random = new SplittableRandom(1);
        List<Frame> frames = IntStream.range(0, ChunkFixtures.VIDEO.frameCount())
                .mapToObj(index -> {
                    byte[] bgr = new byte[3 * size.area()];
                    for (int i = 0; i < bgr.length; i++) {
                        boolean isObject = index >= 30 && i / 3 % size.width() < 6 && i / 3 / size.width() < 6;
                        bgr[i] = (byte) ((isObject ? 120 : 100) + random.nextInt(-4, 5));
                    }
                    return new Frame(size, bgr);
                })
                .toList();

        TokenSequence tokens = ChunkContext.of(
                        new ChunkReader.DecodedChunk(VideoChunk.ofWholeVideo(ChunkFixtures.VIDEO), frames),
                        ChunkFixtures.SETTINGS.trajectories())
                .getTokens(new FakeBackbone());

        assertThat(tokens.grids().stream().distinct()).hasSize(2);
        assertThat(tokens.grids().indexOf(tokens.grids().getLast()))
                .isEqualTo(tokens.frames().stream().filter(frame -> frame < 30).count());
    }

    @Test
    void cachedTokensEqualComputedOnes() {
        ChunkFixtures.createContext().getTokens(new FakeBackbone());

        assertThat(ChunkFixtures.createContext().getTokens(new FakeBackbone()))
                .usingRecursiveComparison()
                .isEqualTo(ChunkFixtures.createUncachedContext().getTokens(new FakeBackbone()));
    }
}
