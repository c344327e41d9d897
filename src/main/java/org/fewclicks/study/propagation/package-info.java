/**
 * The study {@code fill-quality}: the IoU of propagated boxes with the ground truth at a given labeling budget. Start
 * at {@link org.fewclicks.study.propagation.PropagationStudy}.
 */
package org.fewclicks.study.propagation;
