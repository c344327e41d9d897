package org.fewclicks.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The preferred vector species of this CPU. For bit-reproducible results, kernels avoid operations whose result may
 * differ between the interpreter and the JIT compiler, such as additive lane reductions and library exponentials.
 */
final class SimdSpecies {
    /** Arrays padded to a multiple of this length need no tail loop on any CPU. */
    static final int MAX_LANE_COUNT = 16;

    static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED.length() > MAX_LANE_COUNT
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED.withShape(FLOATS.vectorShape());
    static final int LANE_COUNT = FLOATS.length();

    private SimdSpecies() {}

    static int roundUp(int length, int multiple) {
        return (length + multiple - 1) / multiple * multiple;
    }

    /** Sums in index order, which {@code reduceLanes} does not guarantee. */
    static float sumLanes(float[] lanes) {
        float sum = 0;
        for (float lane : lanes) {
            sum += lane;
        }
        return sum;
    }
}
