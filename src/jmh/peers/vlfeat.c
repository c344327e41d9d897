/*
 * vlfeat gmm    GAUSSIANS DIMENSIONS POINTS ITERATIONS
 * vlfeat fisher GAUSSIANS DIMENSIONS POINTS SETS
 *
 * Input: weights, means, inverse standard deviations and points; for fisher, also a 0/1 flag per set and point.
 * Output: the CPU time; then the fitted weights, means and inverse standard deviations, or each set's Fisher vector.
 */
#include <math.h>
#include <string.h>
#include <vl/fisher.h>
#include <vl/gmm.h>

#include "driver.h"

static size_t gaussian_count, dimension, point_count;
static float *weights, *means, *variances, *points;

static void fit_gmm(int iterations) {
    VlGMM *gmm = vl_gmm_new(VL_TYPE_FLOAT, dimension, gaussian_count);
    vl_gmm_set_initialization(gmm, VlGMMCustom);
    vl_gmm_set_priors(gmm, weights);
    vl_gmm_set_means(gmm, means);
    vl_gmm_set_covariances(gmm, variances);
    vl_gmm_set_max_num_iterations(gmm, iterations);
    clock_t start = clock();
    vl_gmm_cluster(gmm, points, point_count);
    write_cpu_time(clock() - start);
    write_floats(vl_gmm_get_priors(gmm), gaussian_count);
    write_floats(vl_gmm_get_means(gmm), gaussian_count * dimension);
    const float *fitted = vl_gmm_get_covariances(gmm);
    for (size_t i = 0; i < gaussian_count * dimension; i++) {
        float precision = 1 / sqrtf(fitted[i]);
        write_floats(&precision, 1);
    }
}

static void encode_fisher(int set_count) {
    size_t vector_length = 2 * gaussian_count * dimension;
    float *membership = read_floats(set_count * point_count);
    float *vectors = calloc(set_count * vector_length, sizeof(float));
    float *set_points = malloc(point_count * dimension * sizeof(float));
    clock_t ticks = 0;
    for (int set = 0; set < set_count; set++) {
        size_t set_size = 0;
        for (size_t n = 0; n < point_count; n++) {
            if (membership[set * point_count + n]) {
                memcpy(set_points + set_size++ * dimension, points + n * dimension, dimension * sizeof(float));
            }
        }
        clock_t start = clock();
        vl_fisher_encode(vectors + set * vector_length, VL_TYPE_FLOAT, means, dimension, gaussian_count, variances,
                         weights, set_points, set_size, VL_FISHER_FLAG_IMPROVED);
        ticks += clock() - start;
    }
    write_cpu_time(ticks);
    write_floats(vectors, set_count * vector_length);
}

int main(int argc, char **argv) {
    gaussian_count = atoi(argv[2]);
    dimension = atoi(argv[3]);
    point_count = atoi(argv[4]);
    weights = read_floats(gaussian_count);
    means = read_floats(gaussian_count * dimension);
    variances = read_floats(gaussian_count * dimension);
    points = read_floats(point_count * dimension);
    for (size_t i = 0; i < gaussian_count * dimension; i++) {
        variances[i] = 1 / (variances[i] * variances[i]);
    }
    vl_set_num_threads(1);
    (strcmp(argv[1], "gmm") ? encode_fisher : fit_gmm)(atoi(argv[5]));
}
