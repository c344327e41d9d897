/**
 * Sparse labels as training data: which frames are labeled, how the frames between them are interpolated and weighted,
 * and what annotation costs. Start at {@link org.fewclicks.labeling.LabeledFramePool}.
 */
package org.fewclicks.labeling;
