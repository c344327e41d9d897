/**
 * When an action starts and ends along a track, learned from clicks. Start with {@link
 * org.fewclicks.temporal.ExtentTrainer}.
 */
package org.fewclicks.temporal;
