/**
 * The studies {@code sparse-labeling} and {@code sparse-segmentation}: active sparse labeling (Rana and Rawat, NeurIPS
 * 2022), with a simulated annotator. Start at {@link org.fewclicks.study.activelabeling.ActiveLearningLoop}.
 */
package org.fewclicks.study.activelabeling;
