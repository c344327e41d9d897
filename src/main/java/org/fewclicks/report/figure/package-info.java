/**
 * Draws charts and qualitative figures as PNG or PDF, and detections onto video. Start at {@link
 * org.fewclicks.report.figure.Figure}.
 */
package org.fewclicks.report.figure;
