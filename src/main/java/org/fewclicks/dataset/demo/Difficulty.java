package org.fewclicks.dataset.demo;

import org.fewclicks.dataset.demo.GeneratorSettings.UniformRange;

/**
 * The length and clutter of a rendered clip.
 *
 * @param clipPrefix the prefix of each clip's name, from which its random seed is derived
 * @param frameCount the length of a clip, in frames
 * @param actionFraction the fraction of a clip's frames that an action covers, in (0, 1]
 * @param bystanderProbability the probability of a bystander in each of a scene's three slots that has no actor
 * @param distractorCount the number of moving objects that are not people
 */
public record Difficulty(
        String clipPrefix,
        UniformRange frameCount,
        UniformRange actionFraction,
        double secondActorProbability,
        double bystanderProbability,
        UniformRange distractorCount) {
    public static final Difficulty STANDARD = new Difficulty(
            "", new UniformRange(120, 130), new UniformRange(0.4, 0.85), 0.25, 0.5, new UniformRange(1, 3));

    /** One actor alone, in a clip that is just long enough to count as untrimmed. */
    public static final Difficulty EASY =
            new Difficulty("easy-", new UniformRange(52, 58), new UniformRange(0.88, 1), 0, 0, new UniformRange(0, 1));
}
