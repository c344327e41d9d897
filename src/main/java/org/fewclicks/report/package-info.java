/**
 * Writes results as CSV, JSON, Markdown, HTML and terminal text. Start at {@link
 * org.fewclicks.report.ExperimentService}, which runs an experiment and writes its files.
 */
package org.fewclicks.report;
