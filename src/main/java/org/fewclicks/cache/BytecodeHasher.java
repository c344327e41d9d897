package org.fewclicks.cache;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Hashes compiled code, so that a code change invalidates only the cache entries of the stages that reach it. */
final class BytecodeHasher {
    /** The form in which a constant pool refers to a class of this project. */
    private static final Pattern PRODUCT_CLASS = Pattern.compile("org/fewclicks/[\\w/$]+");

    private static final Map<Class<?>, CacheKey> KEYS = new ConcurrentHashMap<>();

    private BytecodeHasher() {}

    static CacheKey computeKey(Class<?> stage) {
        return KEYS.computeIfAbsent(stage, root -> CacheKey.of(findReachableClasses(root)));
    }

    /** Returns the hash of each class of this project that is reachable from {@code root}, by internal name. */
    static SortedMap<String, CacheKey> findReachableClasses(Class<?> root) {
        SortedMap<String, CacheKey> keysByClassName = new TreeMap<>();
        Deque<String> pendingClassNames =
                new ArrayDeque<>(List.of(root.getName().replace('.', '/')));
        while (!pendingClassNames.isEmpty()) {
            String name = pendingClassNames.pop();
            if (!keysByClassName.containsKey(name)) {
                String bytes = readClassFile(root, name);
                keysByClassName.put(name, CacheKey.of(bytes));
                PRODUCT_CLASS.matcher(bytes).results().map(MatchResult::group).forEach(pendingClassNames::add);
            }
        }
        return keysByClassName;
    }

    private static String readClassFile(Class<?> root, String name) {
        try (InputStream in = root.getResourceAsStream("/" + name + ".class")) {
            return in == null ? "" : new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException exception) {
            throw new UncheckedIOException("cannot read class " + name, exception);
        }
    }
}
