/**
 * Generates the synthetic demo set deterministically: samples a scene of articulated persons, renders it, and derives
 * masks, boxes and simulated person detections. Start at {@link org.fewclicks.dataset.demo.DemoClip}.
 */
package org.fewclicks.dataset.demo;
