package org.fewclicks.dataset.demo;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.geometry.Box;

/** Simulates a noisy person detector. It detects both actors and bystanders, whether or not they move. */
final class SimulatedPersons {
    /** Misses and false positives occur in runs of this many frames. */
    private static final int RUN_LENGTH = 6;

    private SimulatedPersons() {}

    static List<PersonBox> simulate(String video, SyntheticScene scene, SplittableRandom random) {
        List<PersonBox> detections = new ArrayList<>();
        for (Body body : scene.bodies()) {
            boolean isPerson = body instanceof ArticulatedActor;
            double detectionProbability = isPerson
                    ? 1 - GeneratorSettings.PERSON_MISS_PROBABILITY
                    : GeneratorSettings.FALSE_POSITIVE_PROBABILITY;
            for (int start = 0; start < scene.frameCount(); start += RUN_LENGTH) {
                if (random.nextDouble() >= detectionProbability) {
                    continue;
                }
                double score = (isPerson ? GeneratorSettings.PERSON_SCORE : GeneratorSettings.FALSE_POSITIVE_SCORE)
                        .sample(random);
                for (int frame = start; frame < Math.min(scene.frameCount(), start + RUN_LENGTH); frame++) {
                    Box box = clipToFrame(addJitter(computeBoundingBox(scene.projectParts(body, frame)), random));
                    if (box.width() >= 2 && box.height() >= 2) {
                        detections.add(new PersonBox(video, frame, box, score + random.nextDouble(-0.05, 0.05)));
                    }
                }
            }
        }
        detections.sort(Comparator.comparingInt(PersonBox::frame));
        return detections;
    }

    static Box computeBoundingBox(List<Capsule> parts) {
        return parts.stream()
                .map(Capsule::computeBoundingBox)
                .reduce((a, b) -> new Box(
                        Math.min(a.x1(), b.x1()),
                        Math.min(a.y1(), b.y1()),
                        Math.max(a.x2(), b.x2()),
                        Math.max(a.y2(), b.y2())))
                .orElseThrow();
    }

    private static Box addJitter(Box box, SplittableRandom random) {
        double xStdDev = GeneratorSettings.PERSON_JITTER * box.width();
        double yStdDev = GeneratorSettings.PERSON_JITTER * box.height();
        return new Box(
                box.x1() + xStdDev * random.nextGaussian(),
                box.y1() + yStdDev * random.nextGaussian(),
                box.x2() + xStdDev * random.nextGaussian(),
                box.y2() + yStdDev * random.nextGaussian());
    }

    private static Box clipToFrame(Box box) {
        return new Box(
                Math.max(0, box.x1()),
                Math.max(0, box.y1()),
                Math.min(GeneratorSettings.SIZE.width(), box.x2()),
                Math.min(GeneratorSettings.SIZE.height(), box.y2()));
    }
}
