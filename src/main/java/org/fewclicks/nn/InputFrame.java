package org.fewclicks.nn;

/**
 * The network's input for one frame. Both arrays are row-major, with one signed byte per channel.
 *
 * @param tokens a backbone's reduced tokens, on the grid of {@link InputSize#toPatchGrid}; empty without a backbone
 */
@SuppressWarnings("ArrayRecordComponent")
record InputFrame(byte[] pixels, byte[] tokens) {}
