package org.fewclicks.base;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The name of an enum constant, record or record component outside the Java code: in settings, options, output and
 * {@link CanonicalText}. Users' files depend on it, so it stays the same when the identifier is renamed.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.RECORD_COMPONENT, ElementType.TYPE})
public @interface ExternalName {
    String value();

    /**
     * For a setting that was added after a release: the value, as tables print it, that gives the earlier behavior. At
     * that value the setting is left out of {@code provenance.question}, so earlier results can still be reused.
     */
    String omitFromHashAt() default "";
}
