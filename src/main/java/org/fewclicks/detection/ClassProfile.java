package org.fewclicks.detection;

import org.fewclicks.temporal.ExtentModel;

/** What a detector knows of one class besides how to recognize it: its extent, its kind of box, and its scores. */
record ClassProfile(ExtentModel extentModel, BoxCorrection boxCorrection, ScoreCalibration calibration) {
    ClassProfile withCalibration(ScoreCalibration newCalibration) {
        return new ClassProfile(extentModel, boxCorrection, newCalibration);
    }
}
