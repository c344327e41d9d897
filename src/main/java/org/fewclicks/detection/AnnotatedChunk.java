package org.fewclicks.detection;

import java.util.List;
import org.fewclicks.video.VideoChunk;

/**
 * A chunk of a training video that shows an annotated instance.
 *
 * @param annotations one or more, in chunk coordinates
 */
record AnnotatedChunk(VideoChunk chunk, List<WeakAnnotation> annotations) {}
