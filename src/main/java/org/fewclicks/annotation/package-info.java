/**
 * The annotation model, independent of any file format. Start at {@link org.fewclicks.annotation.AnnotationSet}, the
 * content of one file, and {@link org.fewclicks.annotation.AnnotatedTrack}, one action instance. {@link
 * org.fewclicks.annotation.AnnotationSetValidator} checks a set against its videos and against other files.
 */
package org.fewclicks.annotation;
