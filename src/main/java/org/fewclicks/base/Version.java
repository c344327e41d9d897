package org.fewclicks.base;

/** The version that is recorded in results and models. A test checks that it equals the one in pom.xml. */
public final class Version {
    public static final String NUMBER = "0.1.0";

    private Version() {}
}
