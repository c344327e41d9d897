package org.fewclicks.detection;

import org.fewclicks.base.ExternalName;
import org.fewclicks.features.AppearanceFeatures;
import org.fewclicks.features.GeometryFeatures;
import org.fewclicks.features.TokenFeatures;

/** The components of the detector that an ablation can disable. */
public enum Ablation {
    @ExternalName("nothing")
    NOTHING,
    /** The Fisher vector of the whole frame. */
    @ExternalName("context")
    CONTEXT,
    /** A Fisher vector for the top, middle and bottom third, instead of one for the tube. */
    @ExternalName("grid")
    GRID,
    /** Averaging each Fisher vector with that of the horizontally flipped video. */
    @ExternalName("mirror")
    MIRROR,
    /** {@link GeometryFeatures}. */
    @ExternalName("shape")
    GEOMETRY,
    /** {@link AppearanceFeatures}. */
    @ExternalName("look")
    APPEARANCE,
    /** The softmax over classes, and {@link TrackScoreCalibrator}. */
    @ExternalName("calibration")
    CALIBRATION,
    /** The start and end of actions: every class is scored on whole tracks. */
    @ExternalName("trimming")
    TRIMMING,
    /** The second round of {@link ActorDetectorTrainer}. */
    @ExternalName("mining")
    MINING,
    /** With pretrained models: all {@link TokenFeatures}. */
    @ExternalName("tokens")
    TOKENS,
    /** With pretrained models: the class token, which describes the whole frame. */
    @ExternalName("scene-tokens")
    SCENE_TOKENS,
    /** With pretrained models: the change of the tokens over time. */
    @ExternalName("token-change")
    TOKEN_CHANGE,
    /** The Fisher vectors of trajectories. */
    @ExternalName("motion")
    MOTION,
    /** With pretrained models: DETR, so that all clicks become boxes by motion. */
    @ExternalName("object-detector")
    OBJECT_DETECTOR,
    /** With pretrained models: the head on the tokens, which the segmentation network replaces. */
    @ExternalName("actor-head")
    ACTOR_HEAD
}
