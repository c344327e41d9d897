package org.fewclicks.nn.pretrained;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.fewclicks.cache.CacheKey;

/**
 * A weights file on the Hugging Face Hub, pinned by its commit and its content.
 *
 * @param owner the account of the model's maker
 * @param license an SPDX identifier
 */
public record PretrainedModel(
        String owner, String name, String revision, long byteCount, String sha256, String license) {
    public static final PretrainedModel DETR_RESNET_50 = new PretrainedModel(
            "facebook",
            "detr-resnet-50",
            "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b",
            166_587_896,
            "830f5e2eeaada8c8c8281779dcc8ab12833972eb8514ed0a35be6c1d4420ad81",
            "Apache-2.0");

    public static final PretrainedModel DINOV2_SMALL = new PretrainedModel(
            "facebook",
            "dinov2-small",
            "ed25f3a31f01632728cabb09d1542f84ab7b0056",
            88_249_960,
            "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
            "Apache-2.0");

    public static final List<PretrainedModel> ALL = List.of(DETR_RESNET_50, DINOV2_SMALL);

    static final long BYTES_PER_MEGABYTE = 1_000_000;

    private static final String FILE_NAME = "model.safetensors";

    public String getRepository() {
        return owner + "/" + name;
    }

    /** Rounded up. */
    public long getMegabytes() {
        return Math.ceilDiv(byteCount, BYTES_PER_MEGABYTE);
    }

    /** Returns the path of the weights in a directory of models. */
    public Path resolveFile(Path directory) {
        return directory.resolve(name).resolve(FILE_NAME);
    }

    /** Whether {@code file} exists and has the pinned SHA-256. */
    public boolean matchesFile(Path file) {
        return Files.isRegularFile(file) && CacheKey.ofFile(file).hex().equals(sha256);
    }

    /** Returns the URL path of the weights, relative to the hub's endpoint. */
    String getUrlPath() {
        return "/" + getRepository() + "/resolve/" + revision + "/" + FILE_NAME;
    }
}
