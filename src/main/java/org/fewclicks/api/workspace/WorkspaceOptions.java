package org.fewclicks.api.workspace;

import java.nio.file.Path;
import java.util.Optional;
import org.fewclicks.api.TrainOptions;
import org.fewclicks.nn.pretrained.PretrainedSource;

/**
 * What a {@link Workspace} works on.
 *
 * @param labels need not exist; a file of another tool is imported
 * @param model is read if it exists, and replaced by each training
 */
public record WorkspaceOptions(
        Path videos, Path labels, Optional<Path> model, PretrainedSource pretrained, TrainOptions training) {}
