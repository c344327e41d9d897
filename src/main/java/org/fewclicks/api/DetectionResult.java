package org.fewclicks.api;

import java.util.List;
import java.util.SortedMap;
import org.fewclicks.annotation.Detection;
import org.fewclicks.annotation.Event;

/**
 * What a model found in a directory of videos.
 *
 * @param detections every tube of every class from {@link DetectOptions#leastScore} up
 * @param events by video and time; at most one per actor at a time
 * @param thresholds the score that the events of each of the model's classes needed
 */
public record DetectionResult(List<Detection> detections, List<Event> events, SortedMap<String, Double> thresholds) {}
