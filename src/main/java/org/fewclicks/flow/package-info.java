/**
 * Dense optical flow, camera motion compensation and corner response. Start at {@link org.fewclicks.flow.OpticalFlow}
 * for a pair of frames, and at {@link org.fewclicks.flow.FlowCache} for random access to a video's coarse flow.
 */
package org.fewclicks.flow;
