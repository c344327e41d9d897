package org.fewclicks.dataset;

import org.fewclicks.base.BadInputException;
import org.fewclicks.base.ExternalName;
import org.fewclicks.base.Preconditions;

/**
 * Which videos of a data set are used.
 *
 * @param split which of its authors' splits, counted from 1
 * @param demo the demo set to render when there is no data directory
 * @param videosPerClass the size of the development subset, or 0 for all videos
 * @param trainVideosPerClass the number of training videos per class beside all test videos, or 0 for all
 */
public record DataSettings(
        @ExternalName("split") int split,
        @ExternalName("score-on") EvaluationSplit evaluationSplit,
        @ExternalName("demo") DemoSize demo,

        @ExternalName(value = "videos-per-class", omitFromHashAt = "0")
        int videosPerClass,

        @ExternalName(value = "train-per-class", omitFromHashAt = "0")
        int trainVideosPerClass) {
    public static final DataSettings DEFAULT = new DataSettings(1, EvaluationSplit.TEST, DemoSize.FULL);

    public DataSettings(int split, EvaluationSplit evaluationSplit, DemoSize demo) {
        this(split, evaluationSplit, demo, 0, 0);
    }

    public DataSettings {
        Preconditions.checkRange("split", split, 1, 3);
        Preconditions.checkRange("train-per-class", trainVideosPerClass, 0, 1_000_000);
        if (videosPerClass > 0 && trainVideosPerClass > 0) {
            throw new BadInputException("set videos-per-class or train-per-class, not both");
        }
        if (videosPerClass < 0 || videosPerClass == 1) {
            throw new BadInputException(
                    "videos-per-class must be at least 2, or 0 for all videos, not " + videosPerClass);
        }
    }

    public DataSettings withSplit(int otherSplit) {
        return new DataSettings(otherSplit, evaluationSplit, demo, videosPerClass, trainVideosPerClass);
    }

    public boolean isSubset() {
        return videosPerClass > 0;
    }
}
