/**
 * The Java API, on which the {@code train} and {@code detect} commands are built. Start with
 * {@link org.fewclicks.api.Fewclicks}. It uses no study and no experiment runner.
 */
package org.fewclicks.api;
