package org.fewclicks.dataset.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.fewclicks.dataset.demo.Camera.CameraPose;
import org.fewclicks.geometry.Point;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyntheticSceneTest {
    /** Color, position and background must not leak the class. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void theActionAffectsOnlyTheActorsMotion(long seed) {
        List<SyntheticScene> scenes = AnimationCycle.ACTIONS.stream()
                .filter(action -> action.getRootConstraint() == AnimationCycle.RootConstraint.BOTH_FEET)
                .map(action -> SyntheticScene.sample(action, Difficulty.STANDARD, new SplittableRandom(seed)))
                .toList();
        SyntheticScene first = scenes.get(0);
        int restFrame = first.frameCount();

        assertThat(scenes.stream().map(scene -> collectMovingParts(findActor(scene), scene)))
                .doesNotHaveDuplicates();
        assertThat(scenes.stream()
                        .map(scene -> new Renderer(scene, new SplittableRandom(seed))
                                .renderFrame(restFrame)
                                .bgr()))
                .hasSizeGreaterThan(1)
                .containsOnly(new Renderer(first, new SplittableRandom(seed))
                        .renderFrame(restFrame)
                        .bgr());
        for (AnimationCycle action : AnimationCycle.ACTIONS) {
            SyntheticScene scene = SyntheticScene.sample(action, Difficulty.STANDARD, new SplittableRandom(seed));
            assertThat(scene.camera()).isEqualTo(first.camera());
            assertThat(findActor(scene))
                    .usingRecursiveComparison()
                    .ignoringFields("motion")
                    .isEqualTo(findActor(first));
        }
    }

    /** Proposals are clusters of moving trajectories, so they can only cover what moves. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void actorsMoveMostOfTheirBody(long seed) {
        for (AnimationCycle action : AnimationCycle.ACTIONS) {
            SyntheticScene scene = SyntheticScene.sample(action, Difficulty.STANDARD, new SplittableRandom(seed));
            List<List<Capsule>> partsByFrame = collectMovingParts(findActor(scene), scene);
            List<Capsule> start = partsByFrame.get(0);

            long movedCount = IntStream.range(0, start.size())
                    .filter(i -> partsByFrame.stream()
                            .anyMatch(parts -> getPartCenter(parts, i).distanceTo(getPartCenter(start, i)) > 3))
                    .count();

            assertThat(movedCount).as("%s", action).isGreaterThanOrEqualTo(start.size() * 4 / 5);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void toSceneInvertsToImage(long seed) {
        Camera camera = Camera.sample(new SplittableRandom(seed));
        Point corner = new Point(10, 20);
        CameraPose cameraPose = camera.getPose(30);

        Point projected = cameraPose
                .toImage(new Capsule(corner, corner, 1, Capsule.Material.SKIN))
                .from();

        assertThat(cameraPose).isNotEqualTo(camera.getPose(0));
        assertThat(cameraPose.toScene(projected).distanceTo(corner)).isCloseTo(0, within(1e-9));
    }

    private static ArticulatedActor findActor(SyntheticScene scene) {
        return scene.bodies().stream()
                .filter(ArticulatedActor.class::isInstance)
                .map(ArticulatedActor.class::cast)
                .filter(ArticulatedActor::isActor)
                .findFirst()
                .orElseThrow();
    }

    private static List<List<Capsule>> collectMovingParts(ArticulatedActor actor, SyntheticScene scene) {
        return IntStream.range(0, scene.frameCount())
                .filter(actor::isMovingOn)
                .mapToObj(actor::computeParts)
                .toList();
    }

    private static Point getPartCenter(List<Capsule> parts, int index) {
        return parts.get(index).computeBoundingBox().center();
    }
}
