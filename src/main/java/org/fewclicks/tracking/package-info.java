/**
 * Links per-frame detections into tracks. {@link org.fewclicks.tracking.Tracker} is the interface, and
 * {@link org.fewclicks.tracking.ViterbiTracker} its implementation. A new implementation must be added to {@code
 * TrackerContractTest}.
 */
package org.fewclicks.tracking;
