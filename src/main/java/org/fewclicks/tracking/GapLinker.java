package org.fewclicks.tracking;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Point;
import org.fewclicks.geometry.Tube;

/** Joins a tube that ends to one that starts soon after, near where its actor stood or was heading. */
record GapLinker(double maxGapSeconds, double frameRate) {
    /** A velocity is measured over this time. */
    static final double VELOCITY_SECONDS = 0.4;

    /** The radius within which an actor continues, in box sides, right away and after the longest gap. */
    private static final double MIN_RADIUS = 0.5;

    private static final double MAX_RADIUS = 1.5;

    private record Link(int earlier, int later, double cost) {}

    /**
     * For each of {@code laterTubes}, the index of the one of {@code earlierTubes} that it continues, or -1. The links
     * are one to one, and the cheapest are made first.
     */
    int[] findPredecessors(List<Tube> earlierTubes, List<Tube> laterTubes) {
        List<Link> links = new ArrayList<>();
        for (int earlier = 0; earlier < earlierTubes.size(); earlier++) {
            for (int later = 0; later < laterTubes.size(); later++) {
                Tube previous = earlierTubes.get(earlier);
                Tube next = laterTubes.get(later);
                double gapFraction = (next.first() - previous.last()) / (maxGapSeconds * frameRate);
                if (gapFraction > 0 && gapFraction <= 1) {
                    double distance = computeDistance(previous, next);
                    if (distance <= MIN_RADIUS + gapFraction * (MAX_RADIUS - MIN_RADIUS)) {
                        links.add(new Link(earlier, later, distance + gapFraction));
                    }
                }
            }
        }
        links.sort(Comparator.comparingDouble(Link::cost));
        int[] predecessors = new int[laterTubes.size()];
        Arrays.fill(predecessors, -1);
        BitSet continued = new BitSet();
        for (Link link : links) {
            if (predecessors[link.later] < 0 && !continued.get(link.earlier)) {
                predecessors[link.later] = link.earlier;
                continued.set(link.earlier);
            }
        }
        return predecessors;
    }

    /** The displacement of the box center per frame, between two frames that are clamped to those of {@code tube}. */
    static Point computeVelocity(Tube tube, int fromFrame, int toFrame) {
        Point from = tube.interpolateBox(fromFrame).center();
        Point to = tube.interpolateBox(toFrame).center();
        double frameCount = Math.max(1, Math.min(toFrame, tube.last()) - Math.max(fromFrame, tube.first()));
        return new Point((to.x() - from.x()) / frameCount, (to.y() - from.y()) / frameCount);
    }

    /** In box sides, from where the actor stood or from where it was heading, plus the change of its log size. */
    private double computeDistance(Tube previous, Tube next) {
        Box end = previous.box(previous.length() - 1);
        Box start = next.box(0);
        int span = (int) Math.ceil(VELOCITY_SECONDS * frameRate);
        Point endVelocity = computeVelocity(previous, previous.last() - span, previous.last());
        Point startVelocity = computeVelocity(next, next.first(), next.first() + span);
        double halfGap = (next.first() - previous.last()) / 2.0;
        Point predicted = new Point(
                end.center().x() + halfGap * (endVelocity.x() + startVelocity.x()),
                end.center().y() + halfGap * (endVelocity.y() + startVelocity.y()));
        double side = Math.sqrt(Math.min(end.area(), start.area()));
        return Math.min(start.center().distanceTo(end.center()), start.center().distanceTo(predicted)) / side
                + Math.abs(Math.log(end.area() / start.area())) / 2;
    }
}
