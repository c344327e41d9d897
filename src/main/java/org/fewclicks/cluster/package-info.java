/**
 * Runs the tasks of experiments as Slurm job arrays. Start with {@link org.fewclicks.cluster.ClusterRun}.
 */
package org.fewclicks.cluster;
