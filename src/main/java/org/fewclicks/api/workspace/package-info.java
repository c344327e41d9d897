/**
 * What the {@code label} command does, without its HTTP server: editing a label file, reading frames, and training in
 * the background. Start with {@link org.fewclicks.api.workspace.Workspace}.
 */
package org.fewclicks.api.workspace;
