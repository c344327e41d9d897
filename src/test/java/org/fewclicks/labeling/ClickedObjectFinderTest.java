package org.fewclicks.labeling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.nn.pretrained.ObjectDetector;
import org.fewclicks.nn.pretrained.ObjectDetector.DetectedObject;
import org.junit.jupiter.api.Test;

class ClickedObjectFinderTest {
    @Test
    void similarObjectsHaveTheCategoryAndAboutTheSizeOfTheClickedOne() {
        Box clicked = new Box(0, 0, 20, 60);
        ObjectDetector.DetectedObject neighbor = new ObjectDetector.DetectedObject(new Box(40, 0, 60, 50), 1, 0.9);
        List<ObjectDetector.DetectedObject> objects = List.of(
                new ObjectDetector.DetectedObject(clicked, 1, 0.8),
                new ObjectDetector.DetectedObject(new Box(2, 0, 22, 60), 1, 0.9),
                neighbor,
                new ObjectDetector.DetectedObject(new Box(70, 0, 90, 60), 18, 0.9),
                new ObjectDetector.DetectedObject(new Box(100, 0, 105, 15), 1, 0.9),
                new ObjectDetector.DetectedObject(new Box(120, 0, 140, 60), 1, 0.3));

        assertThat(ClickedObjectFinder.selectSimilarObjects(objects, clicked)).containsExactly(neighbor);
    }

    private static final DetectedObject RIDER = new DetectedObject(new Box(40, 10, 60, 60), 1, 0.99);
    private static final DetectedObject HORSE = new DetectedObject(new Box(10, 35, 90, 95), 19, 0.98);
    private static final DetectedObject COUCH = new DetectedObject(new Box(30, 5, 72, 65), 63, 1);
    private static final DetectedObject TOASTER = new DetectedObject(new Box(200, 10, 240, 40), 80, 0.9);
    private static final List<DetectedObject> OBJECTS = List.of(COUCH, HORSE, RIDER, TOASTER);

    @Test
    void aClickInSeveralBoxesSelectsTheAnimateObjectWithTheNearestCenter() {
        assertThat(ClickedObjectFinder.selectObject(OBJECTS, new Point(51, 37))).contains(RIDER);
        assertThat(ClickedObjectFinder.selectObject(OBJECTS, new Point(48, 59))).contains(HORSE);
    }

    @Test
    void aMachineIsSelectedWhereNothingAnimateIsUnderTheClick() {
        assertThat(ClickedObjectFinder.selectObject(OBJECTS, new Point(225, 28)))
                .contains(TOASTER);
    }

    @Test
    void aClickOutsideAllBoxesSelectsNothing() {
        assertThat(ClickedObjectFinder.selectObject(OBJECTS, new Point(140, 50)))
                .isEmpty();
    }

    @Test
    void anObjectIsLinkedOnlyToAnOverlappingOneOfItsCategory() {
        DetectedObject moved = new DetectedObject(new Box(44, 12, 64, 62), 1, 0.8);
        DetectedObject bystander = new DetectedObject(new Box(100, 10, 120, 60), 1, 1);

        assertThat(ClickedObjectFinder.linkObject(List.of(COUCH, bystander, moved), RIDER))
                .contains(moved);
        assertThat(ClickedObjectFinder.linkObject(List.of(COUCH, bystander), RIDER))
                .isEmpty();
    }
}
