/**
 * Action proposals from clustered trajectories, their feature vectors, and their overlap with points. Start with {@link
 * org.fewclicks.proposals.ProposalPipeline}; {@link org.fewclicks.proposals.Apt} is the clustering.
 */
package org.fewclicks.proposals;
