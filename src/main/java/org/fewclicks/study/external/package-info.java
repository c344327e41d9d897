/**
 * The study {@code detections}, which scores the files of another program. Start at {@link
 * org.fewclicks.study.external.DetectionsStudy}.
 */
package org.fewclicks.study.external;
