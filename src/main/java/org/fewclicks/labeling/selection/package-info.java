/**
 * Active learning: selects the next frames to label from a network's uncertainty and the distance to existing labels.
 * Start at {@link org.fewclicks.labeling.selection.FrameSelector}.
 */
package org.fewclicks.labeling.selection;
