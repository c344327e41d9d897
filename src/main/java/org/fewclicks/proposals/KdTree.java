package org.fewclicks.proposals;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Nearest-neighbor search over (x, y, time). Ties go to the lower index. */
final class KdTree {
    private static final int AXIS_COUNT = 3;
    private static final int MAX_LEAF_SIZE = 12;

    private final float[][] coordinates;
    private final int[] order;

    /** The current nearest neighbors in ascending order, each packed as (squared distance, index). */
    private final long[] nearestKeys;

    private KdTree(float[][] coordinates, int count) {
        this.coordinates = coordinates;
        order = IntStream.range(0, coordinates[0].length).toArray();
        nearestKeys = new long[count];
        split(0, order.length, 0);
    }

    /**
     * For each point, the indices of its {@code count} nearest neighbors, nearest first. Coordinates must be
     * non-negative.
     */
    static int[][] findNeighbors(float[] x, float[] y, float[] time, int count) {
        KdTree tree = new KdTree(new float[][] {x, y, time}, Math.max(0, Math.min(count, x.length - 1)));
        return IntStream.range(0, x.length).mapToObj(tree::findNearest).toArray(int[][]::new);
    }

    /** Packs a non-negative value and an index into a key that sorts by value, then index. */
    static long packKey(float value, int index) {
        return (long) Float.floatToRawIntBits(value) << Integer.SIZE | index;
    }

    private void split(int from, int to, int axis) {
        if (to - from > MAX_LEAF_SIZE) {
            long[] keys = new long[to - from];
            Arrays.setAll(keys, i -> packKey(coordinates[axis][order[from + i]], order[from + i]));
            Arrays.sort(keys);
            for (int i = 0; i < keys.length; i++) {
                order[from + i] = (int) keys[i];
            }
            int middle = (from + to) >>> 1;
            split(from, middle, (axis + 1) % AXIS_COUNT);
            split(middle + 1, to, (axis + 1) % AXIS_COUNT);
        }
    }

    private int[] findNearest(int point) {
        Arrays.fill(nearestKeys, packKey(Float.POSITIVE_INFINITY, 0));
        search(point, 0, order.length, 0);
        return Arrays.stream(nearestKeys).mapToInt(packed -> (int) packed).toArray();
    }

    private void search(int point, int from, int to, int axis) {
        if (to - from <= MAX_LEAF_SIZE) {
            for (int i = from; i < to; i++) {
                offer(point, order[i]);
            }
            return;
        }
        int middle = (from + to) >>> 1;
        offer(point, order[middle]);
        float signedDistance = coordinates[axis][point] - coordinates[axis][order[middle]];
        int nextAxis = (axis + 1) % AXIS_COUNT;
        search(point, signedDistance < 0 ? from : middle + 1, signedDistance < 0 ? middle : to, nextAxis);
        if (packKey(signedDistance * signedDistance, 0) <= nearestKeys[nearestKeys.length - 1]) {
            search(point, signedDistance < 0 ? middle + 1 : from, signedDistance < 0 ? to : middle, nextAxis);
        }
    }

    private void offer(int point, int other) {
        float squaredDistance = 0;
        for (float[] axis : coordinates) {
            squaredDistance += (axis[point] - axis[other]) * (axis[point] - axis[other]);
        }
        long packed = packKey(squaredDistance, other);
        int position = nearestKeys.length - 1;
        if (other != point && packed < nearestKeys[position]) {
            for (; position > 0 && nearestKeys[position - 1] > packed; position--) {
                nearestKeys[position] = nearestKeys[position - 1];
            }
            nearestKeys[position] = packed;
        }
    }
}
