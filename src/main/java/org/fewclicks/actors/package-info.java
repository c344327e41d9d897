/**
 * Class-agnostic detection of actors on each frame. Start with {@link org.fewclicks.actors.ActorDetector}. A new
 * implementation must be added to {@code ActorDetectorContractTest}.
 */
package org.fewclicks.actors;
