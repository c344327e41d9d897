/**
 * The experiment runner, which knows no method. {@link org.fewclicks.experiment.ResolvedExperiment} reads a YAML
 * definition and expands its sweep into cells. {@link org.fewclicks.experiment.ExperimentRunner} runs each cell and seed
 * on a {@link org.fewclicks.experiment.Study}, and tests the claims with a paired bootstrap.
 */
package org.fewclicks.experiment;
