/**
 * The study of Mettes and Snoek, IJCV 2019. Start with {@link org.fewclicks.study.pointsupervision.PointTrial}; {@link
 * org.fewclicks.study.pointsupervision.ProposalMining} trains and {@link
 * org.fewclicks.study.pointsupervision.ProposalRanker} detects.
 */
package org.fewclicks.study.pointsupervision;
