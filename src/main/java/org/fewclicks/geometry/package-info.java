/**
 * Points, boxes, masks and tubes, in continuous pixel coordinates with the origin at the top left corner. Start at
 * {@link org.fewclicks.geometry.Box} and {@link org.fewclicks.geometry.Tube}.
 */
package org.fewclicks.geometry;
