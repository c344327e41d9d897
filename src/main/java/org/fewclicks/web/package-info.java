/**
 * The HTTP server of the {@code label} command. Its routes call {@link org.fewclicks.api.workspace.Workspace}, and hold no
 * logic. Start with {@link org.fewclicks.web.LabelServer}. The page's TypeScript is in {@code src/main/web}.
 */
package org.fewclicks.web;
