/**
 * Reads Python pickles of plain values and NumPy arrays without running code. Start at {@link
 * org.fewclicks.annotation.format.pickle.PickleValue}.
 */
package org.fewclicks.annotation.format.pickle;
