/**
 * Utilities without domain knowledge: errors, parallel loops, progress, random streams and file output. Start with
 * {@link org.fewclicks.base.OutputGuard} and {@link org.fewclicks.base.AtomicFiles} for anything that writes a file.
 */
package org.fewclicks.base;
