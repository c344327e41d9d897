package org.fewclicks.base;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;

/** Reflective access to records, including private ones. */
public final class Records {
    private Records() {}

    public static Object readComponent(Record record, RecordComponent component) {
        try {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(record);
        } catch (ReflectiveOperationException exception) {
            throw new IllegalStateException("cannot read " + component + " of " + record.getClass(), exception);
        }
    }
}
