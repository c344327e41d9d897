/**
 * Pretrained models: their download, and their inference on ONNX Runtime.
 *
 * <p>{@link org.fewclicks.nn.pretrained.ModelStore} provides the verified weights of a {@link
 * org.fewclicks.nn.pretrained.PretrainedModel}. A model's class, such as {@link
 * org.fewclicks.nn.pretrained.DetrDetector} or {@link org.fewclicks.nn.pretrained.DinoBackbone}, builds an ONNX graph from them in memory. {@code Safetensors}, {@code
 * OnnxGraphBuilder}, {@code LayerBuilder} and {@code OnnxSession} are independent of the architecture.
 */
package org.fewclicks.nn.pretrained;
