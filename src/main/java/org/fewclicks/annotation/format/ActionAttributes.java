package org.fewclicks.annotation.format;

import java.util.Set;
import java.util.regex.Pattern;

/** Recognizes projects whose shapes are labeled with the actor's class, and hold the action in an attribute. */
final class ActionAttributes {
    private static final Pattern ACTION_NAME =
            Pattern.compile("(?i)(actions?|activity|activities|behaviou?rs?)([ _-]?(label|class|type|name))?");
    private static final Pattern ACTOR_LABEL =
            Pattern.compile("(?i)person|people|human|pedestrian|actor|player|athlete|worker|subject|animal");
    private static final Set<String> NON_ACTION_VALUES = Set.of("", "__undefined__", "true", "false");

    private ActionAttributes() {}

    static boolean isActionName(String attributeName) {
        return ACTION_NAME.matcher(attributeName.strip()).matches();
    }

    /** Whether {@code label} names a kind of actor, so that its only choice attribute is the action, by any name. */
    static boolean isActorLabel(String label) {
        return ACTOR_LABEL.matcher(label.strip()).matches();
    }

    static boolean isActionValue(String value) {
        return !NON_ACTION_VALUES.contains(value.strip());
    }
}
