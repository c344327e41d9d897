package org.fewclicks.dataset;

import java.nio.file.Path;
import org.fewclicks.cache.Cache;

/** Reads the directory layout of one data set. It only finds videos and reads labels; {@link DatasetBuilder} does the rest. */
public interface DatasetReader {
    /** The name of its directory under {@code results}, such as {@code jhmdb}. */
    String getId(Path directory);

    /** The id of the complete data set, which differs from {@link #getId} if {@code directory} holds a partial copy. */
    default String getBaseId(Path directory) {
        return getId(directory);
    }

    /** The data set's name in tables and charts. */
    String getTitle(Path directory);

    /** One line with the name and the expected files, for the error about an unknown layout. */
    String describeLayout();

    /** Whether {@code directory} has this layout. Opens no video. */
    boolean matches(Path directory);

    /** The number of official splits. */
    default int getSplitCount() {
        return 1;
    }

    /** Lists one split, counted from 1. */
    DatasetIndex load(Path directory, int split, Cache cache);
}
