package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What a model was trained on, as {@code model.json} stores it.
 *
 * @param productVersion the version of fewclicks that trained it
 * @param fingerprint the hash of the videos' content and of their annotations
 */
public record ModelProvenance(
        @JsonProperty("product") String productVersion,
        @JsonProperty("videos") int videoCount,
        @JsonProperty("instances") int instanceCount,
        @JsonProperty("seed") int seed,
        @JsonProperty("fingerprint") String fingerprint) {}
