package org.fewclicks.detection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class CalibrationFitterTest {
    @Test
    void itRecoversTheProbabilitiesThatGeneratedTheEvents() {
        Map<String, ScoreCalibration> truth =
                new TreeMap<>(Map.of("jump", new ScoreCalibration(2, 1, 0), "wave", new ScoreCalibration(2, -1, 0)));
        SplittableRandom random = new SplittableRandom(1);
        List<CalibrationFitter.HeldOutEvent> events = new ArrayList<>();
        truth.forEach((label, calibration) -> random.doubles(3000)
                .forEach(score -> events.add(new CalibrationFitter.HeldOutEvent(
                        label, score, random.nextDouble() < calibration.calibrate(score)))));

        Map<String, ScoreCalibration> fitted =
                CalibrationFitter.fit(events, Map.of("jump", 2000L, "wave", 4000L, "unseen", 0L));

        truth.forEach((label, calibration) -> DoubleStream.of(0.2, 0.5, 0.8)
                .forEach(score -> assertThat(fitted.get(label).calibrate(score))
                        .isCloseTo(calibration.calibrate(score), within(0.04))));
        assertThat(fitted.get("jump").threshold()).isBetween(0.38, 0.46);
        assertThat(fitted.get("wave").threshold())
                .as("most of its instances have no event")
                .isBetween(0.15, 0.25);
        assertThat(fitted.get("unseen").threshold()).isEqualTo(0.3);
    }

    @Test
    void aFewEventsThatAreAllCorrectGiveNoCertainty() {
        ScoreCalibration fitted = CalibrationFitter.fit(
                        Collections.nCopies(3, new CalibrationFitter.HeldOutEvent("jump", 0.5, true)),
                        Map.of("jump", 3L))
                .get("jump");

        assertThat(fitted.calibrate(0.5)).isBetween(0.7, 0.95);
    }
}
