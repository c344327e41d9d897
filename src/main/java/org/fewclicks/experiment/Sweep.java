package org.fewclicks.experiment;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.fewclicks.base.BadInputException;
import org.fewclicks.dataset.DataSettings;

/**
 * The parameter grid of an experiment.
 *
 * @param shared the settings of all cells; only {@code split} may have several values
 * @param blocks each gives a cell for every combination of its values
 */
record Sweep(List<ParameterValues> shared, List<List<ParameterValues>> blocks) {
    private static final int MAX_CELL_COUNT = 10_000;

    /** A swept key is replaced in the blocks that have it. Any other is shared, or swept if it has several values. */
    Sweep withOverride(ParameterValues override, SweepKeys keys) {
        if (blocks.stream()
                .flatMap(List::stream)
                .anyMatch(existing -> existing.key().equals(override.key()))) {
            return new Sweep(
                    shared,
                    blocks.stream()
                            .map(block -> block.stream()
                                    .map(existing -> existing.key().equals(override.key()) ? override : existing)
                                    .toList())
                            .toList());
        }
        return override.values().size() == 1 || override.key().equals(SettingKeys.SPLIT)
                ? new Sweep(append(shared, override), blocks)
                : new Sweep(
                        shared,
                        blocks.stream()
                                .map(block -> keys.of(createFirstCell(block))
                                                .listNames()
                                                .contains(override.key())
                                        ? append(block, override)
                                        : block)
                                .toList());
    }

    /** Every cell, each checked by the study's settings. */
    List<Cell> expandCells(SweepKeys keys) {
        Set<Cell> allCells = new LinkedHashSet<>();
        long cellCount = 0;
        for (List<ParameterValues> block : blocks) {
            List<Cell> cells = List.of(Cell.EMPTY);
            for (ParameterValues swept : block) {
                if (SettingKeys.selectsVideos(swept.key())) {
                    throw swept.createError(
                            swept.key() + " picks the videos, so it cannot be swept; run once per value");
                }
                if (cellCount + (long) cells.size() * swept.values().size() > MAX_CELL_COUNT) {
                    throw swept.createError("the sweep has more than " + MAX_CELL_COUNT + " cells");
                }
                cells = cells.stream()
                        .flatMap(cell -> swept.values().stream().map(value -> cell.with(swept.key(), value)))
                        .toList();
            }
            cellCount += cells.size();
            cells.forEach(cell -> validateCell(cell, block, keys));
            allCells.addAll(cells);
        }
        return List.copyOf(allCells);
    }

    /** The splits on which every cell runs, in ascending order. */
    List<Integer> getSplits() {
        return shared.stream()
                .filter(setting -> setting.key().equals(SettingKeys.SPLIT))
                .reduce((earlier, later) -> later)
                .map(setting -> setting.callWithLocation(() -> setting.values().stream()
                        .map(value -> SettingKeys.bindDataSettings(Map.of(SettingKeys.SPLIT, value))
                                .split())
                        .sorted()
                        .toList()))
                .orElse(List.of(DataSettings.DEFAULT.split()));
    }

    /** The shared settings, overridden by the values of {@code cell}. */
    Map<String, String> getValues(Cell cell) {
        Map<String, String> values = new LinkedHashMap<>(createFirstCell(shared).values());
        values.putAll(cell.values());
        return values;
    }

    /** Reports a validation error at the location of the first key that it names, or else of the last key that was set. */
    private void validateCell(Cell cell, List<ParameterValues> block, SweepKeys keys) {
        try {
            keys.of(cell).bindSettings(getValues(cell));
        } catch (BadInputException error) {
            String message = String.valueOf(error.getMessage());
            List<String> words = List.of(message.split("[^\\w-]+"));
            throw Stream.concat(shared.stream(), block.stream())
                    .sorted(Comparator.comparingInt(
                            setting -> words.contains(setting.key()) ? words.size() - words.indexOf(setting.key()) : 0))
                    .reduce((earlier, later) -> later)
                    .map(setting -> setting.createError(message).withCause(error))
                    .orElse(error);
        }
    }

    private static Cell createFirstCell(List<ParameterValues> block) {
        Map<String, String> values = new LinkedHashMap<>();
        block.forEach(setting -> values.put(setting.key(), setting.values().get(0)));
        return new Cell(values);
    }

    private static List<ParameterValues> append(List<ParameterValues> assignments, ParameterValues last) {
        List<ParameterValues> appended = new ArrayList<>(assignments);
        appended.add(last);
        return appended;
    }
}
