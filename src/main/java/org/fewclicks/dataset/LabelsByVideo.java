package org.fewclicks.dataset;

import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.LabelFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.DatasetIndex.VideoAnnotations;

/** The boxes of a benchmark that keeps them all in one file, and the splits if that file has any. */
record LabelsByVideo(Path file, Map<String, List<Instance>> boxes, List<AnnotationSet.Split> splits) {
    static LabelsByVideo read(Path file) {
        AnnotationSet annotations = LabelFiles.read(file, VideoMetadataProvider.UNKNOWN);
        return new LabelsByVideo(
                file, annotations.getBoxes().stream().collect(groupingBy(Instance::video)), annotations.splits());
    }

    VideoAnnotations getRequired(String video) {
        return VideoAnnotations.ofBoxes(
                file,
                Optional.ofNullable(boxes.get(video))
                        .orElseThrow(() -> new BadInputException(file, "has no boxes for video '" + video + "'")));
    }
}
