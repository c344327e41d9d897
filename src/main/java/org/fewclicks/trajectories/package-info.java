/**
 * Improved dense trajectories and their descriptors. Start with {@link org.fewclicks.trajectories.DenseTrajectories}.
 * Stored models depend on the exact output of this package.
 */
package org.fewclicks.trajectories;
