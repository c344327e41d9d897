/**
 * Decodes and encodes video with FFmpeg. Start with {@link org.fewclicks.video.Video} for reading and
 * {@link org.fewclicks.video.VideoWriter} for writing.
 */
package org.fewclicks.video;
