package org.fewclicks.cluster;

import java.util.ArrayList;
import java.util.List;
import org.fewclicks.experiment.TaskGraph.ClusterTask;
import org.fewclicks.experiment.TaskGraph.TaskGroup;

/**
 * One call of {@code sbatch}.
 *
 * @param jobDescriptions the description of the job at each array index
 */
record JobArray(String stage, List<String> jobDescriptions, String script) {
    private static final String SUMMARY = "summary";

    /** Returns the arrays of each stage, with at most {@code maxArraySize} jobs each, followed by the summary. */
    static List<List<JobArray>> of(List<TaskGroup> stages, JobScript script, int maxArraySize) {
        List<List<JobArray>> arraysByStage = new ArrayList<>();
        for (TaskGroup stage : stages) {
            List<JobArray> arrays = new ArrayList<>();
            for (int startIndex = 0; startIndex < stage.tasks().size(); startIndex += maxArraySize) {
                List<ClusterTask> tasks = stage.tasks().stream()
                        .skip(startIndex)
                        .limit(maxArraySize)
                        .toList();
                arrays.add(new JobArray(
                        stage.name(),
                        tasks.stream().map(ClusterTask::description).toList(),
                        script.buildTaskScript(
                                tasks.stream().map(ClusterTask::id).toList())));
            }
            arraysByStage.add(arrays);
        }
        arraysByStage.add(List.of(new JobArray(SUMMARY, List.of(SUMMARY), script.buildSummaryScript())));
        return arraysByStage;
    }
}
