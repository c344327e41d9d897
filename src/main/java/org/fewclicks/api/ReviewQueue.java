package org.fewclicks.api;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.fewclicks.annotation.Event;
import org.fewclicks.annotation.ReviewItem;
import org.fewclicks.dataset.AnnotatedVideo;

/** Orders the questions to a reviewer: by uncertainty, but toward the videos and classes that have the fewest answers. */
final class ReviewQueue {
    /** The weight of each label or earlier item in the same video. */
    private static final double VIDEO_WEIGHT = 1;

    /** The weight of a class's labels and earlier items, if there are as many as the mean class has labels. */
    private static final double CLASS_WEIGHT = 1;

    /** @param utility an upper bound, since discounts only grow */
    private record Entry(int index, double utility) {}

    private final Map<String, Integer> countsByVideo = new HashMap<>();

    /** Questions about frames have the empty key, and start as the mean class. */
    private final Map<Optional<String>, Double> countsByLabel = new HashMap<>();

    private final double meanLabelCount;

    private ReviewQueue(List<AnnotatedVideo> videos) {
        for (AnnotatedVideo video : videos) {
            countsByVideo.put(video.video().name(), video.tracks().size());
            video.tracks().forEach(track -> countsByLabel.merge(Optional.of(track.label()), 1.0, Double::sum));
        }
        meanLabelCount = countsByLabel.values().stream()
                .mapToDouble(count -> count)
                .average()
                .orElse(1);
        countsByLabel.put(Optional.empty(), meanLabelCount);
    }

    /** Greedily selects up to {@code maxCount} of {@code candidates}, and gives each its discounted utility. */
    static List<ReviewItem> selectItems(List<ReviewItem> candidates, List<AnnotatedVideo> videos, int maxCount) {
        return new ReviewQueue(videos).selectGreedily(candidates, maxCount);
    }

    private List<ReviewItem> selectGreedily(List<ReviewItem> candidates, int maxCount) {
        PriorityQueue<Entry> entries = new PriorityQueue<>(
                Comparator.comparingDouble(Entry::utility).reversed().thenComparingInt(Entry::index));
        IntStream.range(0, candidates.size())
                .forEach(index ->
                        entries.add(new Entry(index, candidates.get(index).utility())));
        List<ReviewItem> queue = new ArrayList<>();
        while (queue.size() < maxCount && !entries.isEmpty()) {
            Entry entry = entries.remove();
            ReviewItem item = candidates.get(entry.index);
            double utility = discountUtility(item);
            if (utility < entry.utility) {
                entries.add(new Entry(entry.index, utility));
            } else {
                queue.add(new ReviewItem(item.video(), item.frames(), item.event(), utility));
                countsByVideo.merge(item.video(), 1, Integer::sum);
                countsByLabel.merge(item.event().map(Event::label), 1.0, Double::sum);
            }
        }
        return queue;
    }

    private double discountUtility(ReviewItem item) {
        return item.utility()
                / (1 + VIDEO_WEIGHT * countsByVideo.getOrDefault(item.video(), 0))
                / (1 + CLASS_WEIGHT * countsByLabel.getOrDefault(item.event().map(Event::label), 0.0) / meanLabelCount);
    }
}
