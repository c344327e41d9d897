package org.fewclicks.cache;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fewclicks.base.Parallel;

/**
 * Identifies code in stored results. Unlike the key of a cached stage, it ignores comments, formatting and the names of
 * local variables, and covers the versions of the libraries that the code calls.
 */
public final class CodeFingerprint {
    private static final ClassFile WITHOUT_DEBUG_INFO = ClassFile.of(
            ClassFile.DebugElementsOption.DROP_DEBUG,
            ClassFile.LineNumbersOption.DROP_LINE_NUMBERS,
            ClassFile.StackMapsOption.DROP_STACK_MAPS,
            ClassFile.ConstantPoolSharingOption.NEW_POOL);

    private static final Pattern JAR_NAME = Pattern.compile("([^/]+\\.jar)!/");

    private static final Map<String, CacheKey> KEYS_BY_CLASS_NAME = new ConcurrentHashMap<>();
    private static final Map<Class<?>, Set<String>> REACHABLE_CLASS_NAMES = new ConcurrentHashMap<>();
    private static final Map<String, String> JAR_NAMES_BY_CLASS_NAME = new ConcurrentHashMap<>();

    private CodeFingerprint() {}

    /** The hash of {@code roots} and of every class of this project that they reach. */
    public static CacheKey computeKey(List<Class<?>> roots) {
        return CacheKey.of(Parallel.map(
                        List.copyOf(listClassNames(roots)),
                        name -> KEYS_BY_CLASS_NAME.computeIfAbsent(name, CodeFingerprint::hashClass))
                .toArray());
    }

    /** The internal names of the classes that {@link #computeKey} covers. */
    public static SortedSet<String> listClassNames(List<Class<?>> roots) {
        SortedSet<String> names = new TreeSet<>();
        roots.forEach(root -> names.addAll(REACHABLE_CLASS_NAMES.computeIfAbsent(
                root, _ -> BytecodeHasher.findReachableClasses(root).keySet())));
        return names;
    }

    static CacheKey hashClassFile(byte[] bytes) {
        ClassModel model = WITHOUT_DEBUG_INFO.parse(bytes);
        byte[] stripped = WITHOUT_DEBUG_INFO.transformClass(
                model, ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
        return CacheKey.of(new String(stripped, StandardCharsets.ISO_8859_1), listLibraries(model));
    }

    /** The file names, which hold the versions, of the other projects' archives that {@code model} refers to. */
    static SortedSet<String> listLibraries(ClassModel model) {
        SortedSet<String> jarNames = new TreeSet<>();
        for (PoolEntry entry : model.constantPool()) {
            if (entry instanceof ClassEntry type && !type.asInternalName().matches("(java/|org/fewclicks/|\\[).*")) {
                jarNames.add(
                        JAR_NAMES_BY_CLASS_NAME.computeIfAbsent(type.asInternalName(), CodeFingerprint::findJarName));
            }
        }
        jarNames.remove("");
        return jarNames;
    }

    private static CacheKey hashClass(String name) {
        try (InputStream in = CodeFingerprint.class.getResourceAsStream("/" + name + ".class")) {
            return in == null ? CacheKey.of() : hashClassFile(in.readAllBytes());
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read class " + name, exception);
        }
    }

    /** Empty for a class of the JDK. */
    private static String findJarName(String className) {
        URL location = CodeFingerprint.class.getResource("/" + className + ".class");
        Matcher jarName = JAR_NAME.matcher(String.valueOf(location));
        return jarName.find() ? jarName.group(1) : "";
    }
}
