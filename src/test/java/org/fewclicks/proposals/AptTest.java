package org.fewclicks.proposals;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.fewclicks.base.Preset;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Size;
import org.fewclicks.geometry.Tube;
import org.fewclicks.kernel.RandomArrays;
import org.fewclicks.trajectories.Descriptor;
import org.fewclicks.trajectories.Trajectory;
import org.fewclicks.video.Video;
import org.junit.jupiter.api.Test;

class AptTest {
    private static final Size SIZE = new Size(320, 240);
    private static final Box LEFT = new Box(40, 60, 100, 180);
    private static final Box RIGHT = new Box(200, 80, 260, 200);
    private static final ProposalSettings DEFAULTS = ProposalSettings.of(Preset.DEFAULT);

    @Test
    void eachOfTwoActorsGetsATubeOfItsOwn() {
        List<Trajectory> both = Stream.concat(
                        createActorTrajectories(LEFT, 0, 30, 5), createActorTrajectories(RIGHT, 0, 30, 5))
                .toList();

        List<Tube> tubes = Apt.propose(createVideo(30), both, 1, DEFAULTS);

        assertThat(tubes).hasSizeLessThanOrEqualTo(DEFAULTS.maxProposals());
        assertThat(computeMaxIou(tubes, Tube.still(0, 29, LEFT))).isGreaterThan(0.8);
        assertThat(computeMaxIou(tubes, Tube.still(0, 29, RIGHT))).isGreaterThan(0.8);
    }

    @Test
    void anUntrimmedVideoIsOfferedTubesThatEndWithTheActionAndTubesThatDoNot() {
        List<Tube> tubes = Apt.propose(
                createVideo(120), createActorTrajectories(LEFT, 40, 70, 5).toList(), 1, DEFAULTS);

        assertThat(computeMaxIou(tubes, Tube.still(40, 69, LEFT))).isGreaterThan(0.8);
        assertThat(computeMaxIou(tubes, Tube.still(0, 119, LEFT))).isGreaterThan(0.8);
    }

    @Test
    void asPublishedABoxSpansItsPointsAndFifteenPixels() {
        List<Tube> tubes = Apt.propose(
                createVideo(30),
                createActorTrajectories(LEFT, 0, 30, 5).toList(),
                1,
                ProposalSettings.of(Preset.PAPER));

        assertThat(computeMaxIou(tubes, Tube.still(0, 29, new Box(25, 45, 115, 195))))
                .isGreaterThan(0.9);
    }

    @Test
    void lowContrastTrajectoriesAreIgnoredAndTwoSufficeForATube() {
        assertThat(Apt.propose(
                        createVideo(30), createActorTrajectories(LEFT, 0, 30, 2).toList(), 1, DEFAULTS))
                .isEmpty();
        assertThat(Apt.propose(
                        createVideo(30),
                        createActorTrajectories(LEFT, 0, 30, 5).limit(2).toList(),
                        1,
                        DEFAULTS))
                .hasSize(1);
    }

    @Property(tries = 30, seed = "1")
    void neighborsEqualThoseOfExhaustiveSearch(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int count = random.nextInt(2, 200);
        float[][] axes = new float[3][count];
        for (int index = 0; index < 3 * count; index++) {
            axes[index % 3][index / 3] = random.nextInt(8);
        }

        int[][] nearest = KdTree.findNeighbors(axes[0], axes[1], axes[2], 10);

        IntStream.range(0, count)
                .forEach(point -> assertThat(IntStream.of(nearest[point]))
                        .isEqualTo(IntStream.range(0, count)
                                .filter(other -> other != point)
                                .boxed()
                                .sorted(Comparator.comparingDouble(other -> Stream.of(axes)
                                        .mapToDouble(axis -> Math.pow(axis[point] - axis[other], 2))
                                        .sum()))
                                .limit(10)
                                .toList()));
    }

    @Test
    void edgesAreSortedStably() {
        float[] lengths = new RandomArrays(1).nextFloats(3000);
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = i % 7 == 0 ? i % 3 : Math.abs(lengths[i]);
        }

        assertThat(IntStream.of(TrajectoryGraph.argsort(lengths)))
                .isEqualTo(IntStream.range(0, lengths.length)
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> lengths[i]))
                        .toList());
    }

    @Test
    void mergesAreThoseOfPlainSingleLinkage() {
        List<Trajectory> trajectories = createActorTrajectories(LEFT, 0, 12, 5).toList();
        TrajectoryGraph graph = new TrajectoryGraph(trajectories, 1);
        List<Tube> merges = new ArrayList<>();

        SingleLinkage.run(trajectories, graph, 5, 4, extent -> merges.add(extent.toTube(1000, 0)));

        List<Tube> expected = new ArrayList<>();
        List<List<Trajectory>> clusters = new ArrayList<>();
        trajectories.forEach(item -> clusters.add(List.of(item)));
        for (int edge : graph.sortEdges(5)) {
            List<Trajectory> item = clusters.get(graph.from[edge]);
            List<Trajectory> other = clusters.get(graph.to[edge]);
            if (!item.equals(other)) {
                List<Trajectory> both =
                        Stream.concat(item.stream(), other.stream()).toList();
                both.forEach(member -> clusters.set(trajectories.indexOf(member), both));
                if (Math.min(item.size(), other.size()) >= 4) {
                    expected.add(computeBounds(both));
                }
            }
        }
        assertThat(merges).hasSizeGreaterThan(3).isEqualTo(expected);
    }

    @Test
    void gapsAreInterpolatedEndsHeldAndMarginsCutAtTheBorder() {
        Tube sparse = new Tube.Builder().add(2, LEFT).add(6, RIGHT).build();

        Tube whole = sparse.interpolate(0, 8);

        assertThat(IntStream.of(0, 3, 8).mapToObj(whole::box)).containsExactly(LEFT, new Box(80, 65, 140, 185), RIGHT);
        assertThat(TubeShaping.padTube(sparse, 65, SIZE).box(0)).isEqualTo(new Box(0, 0, 165, 240));
    }

    @Test
    void nmsSuppressesDuplicatesAndPrefersFrequentDiverseTubes() {
        Tube left = Tube.still(0, 9, LEFT);
        Tube duplicate = Tube.still(0, 9, new Box(41, 60, 101, 180));
        Tube near = Tube.still(0, 9, new Box(50, 60, 110, 180));
        Tube right = Tube.still(0, 9, RIGHT);
        List<Tube> all = List.of(near, left, duplicate, right);

        assertThat(ProposalNms.select(all, 0.9, 9)).containsExactly(near, left, right);
        assertThat(ProposalNms.select(all, 0.9, 2)).containsExactly(left, right);
    }

    private static Video createVideo(int frames) {
        return new Video("video", Path.of("video"), SIZE, frames, CacheKey.of(frames));
    }

    /** Points that rest all over a box. Its four quarters look different, as limbs do. */
    private static Stream<Trajectory> createActorTrajectories(Box box, int first, int endFrame, float contrast) {
        SplittableRandom random = new SplittableRandom(1);
        return IntStream.range(0, 40 * (endFrame - first - 6)).mapToObj(n -> {
            double xFraction = random.nextDouble();
            double yFraction = random.nextDouble();
            float[] path = new float[14];
            for (int index = 0; index < path.length; index += 2) {
                path[index] = (float) (box.x1() + xFraction * box.width());
                path[index + 1] = (float) (box.y1() + yFraction * box.height());
            }
            byte[] descriptors = new byte[Descriptor.getTotalLength(6)];
            for (int i = 0; i < descriptors.length; i++) {
                descriptors[i] = (byte) ((xFraction < 0.5 ? 0 : 30) + (yFraction < 0.5 ? 0 : 60) + random.nextInt(20));
            }
            return new Trajectory(first + n / 40, contrast, path, descriptors);
        });
    }

    private static Tube computeBounds(List<Trajectory> members) {
        Map<Integer, Box> boxes = new TreeMap<>();
        for (Trajectory item : members) {
            for (int step = 0; step <= item.getStepCount(); step++) {
                boxes.merge(
                        item.start() + step,
                        new Box(item.x(step), item.y(step), item.x(step), item.y(step)),
                        (a, b) -> new Box(
                                Math.min(a.x1(), b.x1()),
                                Math.min(a.y1(), b.y1()),
                                Math.max(a.x2(), b.x2()),
                                Math.max(a.y2(), b.y2())));
            }
        }
        Tube.Builder tube = new Tube.Builder();
        boxes.forEach(tube::add);
        return tube.build();
    }

    private static double computeMaxIou(List<Tube> tubes, Tube truth) {
        return tubes.stream().mapToDouble(truth::iou).max().orElseThrow();
    }
}
