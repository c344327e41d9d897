package org.fewclicks.evaluation;

/** The IoU with one of the tubes or boxes in a {@link FrameIndex}. The highest IoU sorts first. */
record IouMatch(int targetIndex, double iou) implements Comparable<IouMatch> {
    @Override
    public int compareTo(IouMatch other) {
        int byIou = Double.compare(other.iou, iou);
        return byIou != 0 ? byIou : Integer.compare(targetIndex, other.targetIndex);
    }
}
