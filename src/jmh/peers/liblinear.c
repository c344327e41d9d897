/*
 * liblinear ACTIONS VIDEOS PROPOSALS DIMENSION NEGATIVES ITERATIONS FOLDS COST
 *
 * Proposal mining that retrains the SVM for each fold and iteration. Video n has action n modulo ACTIONS.
 * Input: each proposal's vector, followed by its prior.
 * Output: the CPU time, each action's final objective, and the index of each video's selected proposal.
 */
#include <linear.h>

#include "driver.h"

static int action_count, video_count, proposal_count, dimension, negative_count, fold_count;
static struct parameter parameter = {.solver_type = L2R_L1LOSS_SVC_DUAL, .eps = 0.1};
static struct feature_node *nodes;
static float *rows, *selected, objective;

static void parse_objective(const char *message) {
    sscanf(message, "Objective value = %f", &objective);
}

static struct feature_node *get_features(int video, int proposal) {
    return nodes + (size_t) (video * proposal_count + proposal) * (dimension + 2);
}

static int get_fold(int video) {
    return video / action_count % fold_count;
}

static struct model *train_svm(int action, int held_out_fold) {
    struct feature_node *x[video_count * negative_count];
    double y[video_count * negative_count];
    struct problem problem = {.n = dimension + 1, .x = x, .y = y, .bias = 1};
    for (int video = 0; video < video_count; video++) {
        int positive = video % action_count == action;
        for (int i = 0; get_fold(video) != held_out_fold && i < (positive ? 1 : negative_count); i++) {
            x[problem.l] = get_features(video, positive ? (int) selected[video] : i);
            y[problem.l++] = positive ? 1 : -1;
        }
    }
    return train(&problem, &parameter);
}

/* Maximizes Equation 5. If model is NULL, only the prior is used. */
static void select_proposal(int video, const struct model *model) {
    double max_score = -1e30;
    for (int proposal = 0; proposal < proposal_count; proposal++) {
        double score = 0;
        if (model) {
            predict_values(model, get_features(video, proposal), &score);
        }
        score += rows[(size_t) (video * proposal_count + proposal) * (dimension + 1) + dimension];
        if (score > max_score) {
            max_score = score;
            selected[video] = proposal;
        }
    }
}

static void mine_proposals(int action, int iterations) {
    struct model *models[fold_count];
    for (int video = action; video < video_count; video += action_count) {
        select_proposal(video, NULL);
    }
    while (iterations--) {
        for (int fold = 0; fold < fold_count; fold++) {
            models[fold] = train_svm(action, fold);
        }
        for (int video = action; video < video_count; video += action_count) {
            select_proposal(video, models[get_fold(video)]);
        }
        for (int fold = 0; fold < fold_count; fold++) {
            free_and_destroy_model(&models[fold]);
        }
    }
    train_svm(action, -1);
}

int main(int argc, char **argv) {
    action_count = atoi(argv[1]);
    video_count = atoi(argv[2]);
    proposal_count = atoi(argv[3]);
    dimension = atoi(argv[4]);
    negative_count = atoi(argv[5]);
    fold_count = atoi(argv[7]);
    parameter.C = atof(argv[8]);
    size_t row_count = video_count * proposal_count;
    rows = read_floats(row_count * (dimension + 1));
    selected = calloc(video_count, sizeof(float));
    nodes = malloc(row_count * (dimension + 2) * sizeof(struct feature_node));
    for (size_t n = 0; n < row_count; n++) {
        struct feature_node *row = nodes + n * (dimension + 2);
        for (int i = 0; i <= dimension; i++) {
            row[i] = (struct feature_node) {i + 1, i < dimension ? rows[n * (dimension + 1) + i] : 1};
        }
        row[dimension + 1].index = -1;
    }
    set_print_string_function(parse_objective);
    float objectives[action_count];
    clock_t start = clock();
    for (int action = 0; action < action_count; action++) {
        mine_proposals(action, atoi(argv[6]));
        objectives[action] = objective;
    }
    write_cpu_time(clock() - start);
    write_floats(objectives, action_count);
    write_floats(selected, video_count);
}
