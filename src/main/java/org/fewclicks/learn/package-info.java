/**
 * Learning algorithms on plain vectors: PCA, Gaussian mixtures, Fisher statistics, the Nyström projection and linear
 * SVMs. Start with {@link org.fewclicks.learn.Svm} or {@link org.fewclicks.learn.Gmm}.
 */
package org.fewclicks.learn;
