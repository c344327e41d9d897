/**
 * Annotation file formats. Commands read through {@link org.fewclicks.annotation.format.LabelFiles} and write through
 * {@link org.fewclicks.annotation.format.AnnotationExporter}.
 *
 * <p>To add a format:
 *
 * <ol>
 *   <li>Implement {@link org.fewclicks.annotation.format.AnnotationFormat}. Collect the file's content in a {@link
 *       org.fewclicks.annotation.format.ParseContext}, with frames counted from 0 and boxes as continuous corners.
 *       Declare fractions, seconds, and whatever the file states about a video in its {@link
 *       org.fewclicks.annotation.VideoProperties}. Do not normalize labels or convert units: {@link
 *       org.fewclicks.annotation.AnnotationSetValidator} does that for every format.
 *   <li>If the format can be written, also implement {@link org.fewclicks.annotation.format.AnnotationWriter} and
 *       declare each {@link org.fewclicks.annotation.format.Capability} that survives a round trip. The exporter refuses
 *       or reports the rest.
 *   <li>List it in {@link org.fewclicks.annotation.format.AnnotationFormats}. The commands and the round-trip property
 *       test use that list.
 *   <li>Add a sample file to the fuzz test's seeds, and a section to {@code docs/formats.md}.
 * </ol>
 */
package org.fewclicks.annotation.format;
