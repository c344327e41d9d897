/**
 * The {@code review-loop} study, in which a simulated reviewer answers the review queue. Start with
 * {@link org.fewclicks.study.reviewloop.ReviewLoopStudy}.
 */
package org.fewclicks.study.reviewloop;
