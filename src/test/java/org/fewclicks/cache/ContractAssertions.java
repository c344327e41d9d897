package org.fewclicks.cache;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Field;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assertions that the contract tests of the detector's interfaces share. */
public final class ContractAssertions {
    private ContractAssertions() {}

    /** Fails if the package of {@code type} has an implementation that is not among {@code tested}. */
    public static void assertCoversAllImplementations(Class<?> type, Stream<Class<?>> tested) {
        assertThat(tested.map(Class::getName))
                .containsExactlyInAnyOrderElementsOf(new ClassFileImporter()
                        .importPackagesOf(type).get(type).getAllSubclasses().stream()
                                .map(JavaClass::getName)
                                .toList());
    }

    /** Fails unless the key from {@code keySupplier} changes with the class file of {@code implementation}. */
    public static <E extends Enum<E> & Supplier<CacheKey>> void assertKeyCoversBytecode(
            E keySupplier, Class<?> implementation) throws ReflectiveOperationException {
        String key = keySupplier.get().toString();
        assertThat(computeKeyWithEditedClass(keySupplier, Object.class)).isEqualTo(key);
        assertThat(computeKeyWithEditedClass(keySupplier, implementation)).isNotEqualTo(key);
    }

    private static String computeKeyWithEditedClass(Enum<?> keySupplier, Class<?> editedClass)
            throws ReflectiveOperationException {
        Class<?> reloaded = new EditingClassLoader(editedClass)
                .loadClass(keySupplier.getDeclaringClass().getName());
        Field constant = reloaded.getField(keySupplier.name());
        constant.setAccessible(true);
        return ((Supplier<?>) constant.get(null)).get().toString();
    }

    /** Reloads all fewclicks classes, and appends a byte to one class file when it is read as a resource. */
    private static final class EditingClassLoader extends ClassLoader {
        private final String editedResource;

        EditingClassLoader(Class<?> editedClass) {
            super(ContractAssertions.class.getClassLoader());
            editedResource = toResourceName(editedClass.getName());
        }

        @Override
        public @Nullable InputStream getResourceAsStream(String name) {
            InputStream original = getParent().getResourceAsStream(name);
            return name.equals(editedResource)
                    ? new SequenceInputStream(original, new ByteArrayInputStream(new byte[1]))
                    : original;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = name.startsWith("org.fewclicks.")
                    ? findLoadedClass(name)
                    : getParent().loadClass(name);
            if (loaded != null) {
                return loaded;
            }
            try (InputStream in = getParent().getResourceAsStream(toResourceName(name))) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException exception) {
                throw new ClassNotFoundException(name, exception);
            }
        }

        private static String toResourceName(String className) {
            return className.replace('.', '/') + ".class";
        }
    }
}
