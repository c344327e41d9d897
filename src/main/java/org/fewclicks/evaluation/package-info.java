/**
 * Scores detections against ground truth: video and frame mAP, AUC, hit rates, mask metrics and error types, under the
 * field's protocols. Start at {@link org.fewclicks.evaluation.Evaluation}; {@link
 * org.fewclicks.evaluation.EvaluationInput} selects what a benchmark scores from two files.
 */
package org.fewclicks.evaluation;
