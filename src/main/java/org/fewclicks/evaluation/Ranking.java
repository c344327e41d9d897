package org.fewclicks.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/**
 * One class's detections by descending score, matched once, so that any resample of the videos takes one pass. A hit mask has a bit for each threshold at which the detection is a true positive, or the bit of its error type.
 */
final class Ranking {
    private final int[] videos;
    private final int[] hitMasks;
    private final int[] multiplicities;
    private final boolean[] endsTie;
    private final int[] truthVideos;
    private final int[] truthCounts;

    private Ranking(Builder builder) {
        int size = builder.scores.size();
        double[] scores = builder.scores.toDoubleArray();
        int[] ascendingOrder = IntStream.range(0, size).toArray();
        DoubleArrays.radixSortIndirect(ascendingOrder, scores, false);
        videos = new int[size];
        hitMasks = new int[size];
        multiplicities = new int[size];
        endsTie = new boolean[size];
        for (int i = 0; i < size; i++) {
            int rank = size - 1 - i;
            videos[rank] = builder.videos.getInt(ascendingOrder[i]);
            hitMasks[rank] = builder.hitMasks.getInt(ascendingOrder[i]);
            multiplicities[rank] = builder.multiplicities.getInt(ascendingOrder[i]);
            endsTie[rank] = i == 0 || scores[ascendingOrder[i]] != scores[ascendingOrder[i - 1]];
        }
        truthVideos = builder.truthVideos.toIntArray();
        truthCounts = builder.truthCounts.toIntArray();
    }

    /** Returns the ground-truth count with video {@code i} counted {@code counts[i]} times. */
    long countTruths(int[] counts) {
        long truthCount = 0;
        for (int i = 0; i < truthVideos.length; i++) {
            truthCount += (long) counts[truthVideos[i]] * truthCounts[i];
        }
        return truthCount;
    }

    /** Iterates over the ranking; a hit is a detection whose hit mask has {@code bit} set. */
    Ties iterateTies(int bit, int[] counts) {
        return new Ties(bit, counts);
    }

    /** Iterates over groups of equal score. Only totals are exposed, so the order within a group has no effect. */
    final class Ties {
        long hits;
        long misses;

        private final int bit;
        private final int[] counts;
        private int rank;

        private Ties(int bit, int[] counts) {
            this.bit = bit;
            this.counts = counts;
        }

        boolean next() {
            if (rank == videos.length) {
                return false;
            }
            long total = 0;
            hits = 0;
            do {
                long weight = (long) counts[videos[rank]] * multiplicities[rank];
                total += weight;
                hits += weight * (hitMasks[rank] >> bit & 1);
            } while (!endsTie[rank++]);
            misses = total - hits;
            return true;
        }
    }

    /** Collects detections in any order. */
    static final class Builder {
        private final DoubleArrayList scores = new DoubleArrayList();
        private final IntArrayList videos = new IntArrayList();
        private final IntArrayList hitMasks = new IntArrayList();
        private final IntArrayList multiplicities = new IntArrayList();
        private final IntArrayList truthVideos = new IntArrayList();
        private final IntArrayList truthCounts = new IntArrayList();

        void addTruths(int video, int count) {
            truthVideos.add(video);
            truthCounts.add(count);
        }

        /** The boxes of a tube often have the same score and hit mask, and are then run-length encoded. */
        void add(int video, double score, int hitMask) {
            if (!scores.isEmpty()
                    && scores.topDouble() == score
                    && videos.topInt() == video
                    && hitMasks.topInt() == hitMask) {
                multiplicities.push(multiplicities.popInt() + 1);
                return;
            }
            scores.add(score);
            videos.add(video);
            hitMasks.add(hitMask);
            multiplicities.add(1);
        }

        Ranking build() {
            return new Ranking(this);
        }
    }
}
