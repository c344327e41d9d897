package org.fewclicks.nn.pretrained;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.UnsafeByteOperations;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Builds an ONNX model in memory. Methods take and return the names of values in the graph. */
final class OnnxGraphBuilder {
    /** An input dimension whose size may differ between runs. */
    static final int DYNAMIC = -1;

    /** The domain of ONNX Runtime's own operators. */
    static final String RUNTIME_DOMAIN = "com.microsoft";

    /** The name of an optional input that a node does not get. */
    static final String OMITTED_INPUT = "";

    private static final int IR_VERSION = 9;
    private static final int OPSET_VERSION = 20;

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("graph");

    String addInput(String name, int... shape) {
        ValueInfoProto.Builder input = createFloatValueInfo(name);
        TensorShapeProto.Builder dimensions =
                input.getTypeBuilder().getTensorTypeBuilder().getShapeBuilder();
        for (int axis = 0; axis < shape.length; axis++) {
            if (shape[axis] == DYNAMIC) {
                dimensions.addDimBuilder().setDimParam(name + axis);
            } else {
                dimensions.addDimBuilder().setDimValue(shape[axis]);
            }
        }
        graph.addInput(input);
        return name;
    }

    /** {@link OnnxSession#run} returns the outputs in the order of these calls. */
    void addOutput(String value) {
        graph.addOutput(createFloatValueInfo(value));
    }

    String addConstant(Tensor tensor) {
        ByteBuffer bytes =
                ByteBuffer.allocate(Float.BYTES * tensor.values().length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(tensor.values());
        return addInitializer(TensorProto.newBuilder()
                .setDataType(TensorProto.DataType.FLOAT_VALUE)
                .addAllDims(box(tensor.getLongShape()))
                .setRawData(UnsafeByteOperations.unsafeWrap(bytes.array())));
    }

    String addConstant(byte[] values, long... shape) {
        return addInitializer(TensorProto.newBuilder()
                .setDataType(TensorProto.DataType.INT8_VALUE)
                .addAllDims(box(shape))
                .setRawData(UnsafeByteOperations.unsafeWrap(values)));
    }

    /** In {@code shape}, 0 keeps the input's size on that axis, and -1 is inferred. */
    String addReshape(String input, long... shape) {
        String shapeConstant = addInitializer(TensorProto.newBuilder()
                .setDataType(TensorProto.DataType.INT64_VALUE)
                .addDims(shape.length)
                .addAllInt64Data(box(shape)));
        return addNode("Reshape", input, shapeConstant);
    }

    String addNode(String operator, String... inputs) {
        return addNode(operator, Map.of(), inputs);
    }

    /**
     * @param operator an ONNX operator, or {@code DOMAIN.OPERATOR}
     * @param attributes values of type {@code Integer}, {@code Float} or {@code long[]}
     */
    String addNode(String operator, Map<String, ?> attributes, String... inputs) {
        String output = "node" + graph.getNodeCount();
        int separatorIndex = operator.lastIndexOf('.');
        NodeProto.Builder node = NodeProto.newBuilder()
                .setDomain(operator.substring(0, Math.max(0, separatorIndex)))
                .setOpType(operator.substring(separatorIndex + 1))
                .addAllInput(List.of(inputs))
                .addOutput(output);
        attributes.forEach(
                (name, value) -> node.addAttribute(createAttribute(value).setName(name)));
        graph.addNode(node);
        return output;
    }

    byte[] build() {
        return ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPSET_VERSION))
                .addOpsetImport(OperatorSetIdProto.newBuilder()
                        .setDomain(RUNTIME_DOMAIN)
                        .setVersion(1))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private String addInitializer(TensorProto.Builder tensor) {
        String name = "constant" + graph.getInitializerCount();
        graph.addInitializer(tensor.setName(name));
        return name;
    }

    private static AttributeProto.Builder createAttribute(Object value) {
        AttributeProto.Builder attribute = AttributeProto.newBuilder();
        return switch (value) {
            case Integer integer -> attribute.setType(AttributeType.INT).setI(integer);
            case Float real -> attribute.setType(AttributeType.FLOAT).setF(real);
            case long[] integers -> attribute.setType(AttributeType.INTS).addAllInts(box(integers));
            default -> throw new IllegalArgumentException("unsupported attribute type " + value.getClass());
        };
    }

    private static ValueInfoProto.Builder createFloatValueInfo(String name) {
        ValueInfoProto.Builder valueInfo = ValueInfoProto.newBuilder().setName(name);
        valueInfo.getTypeBuilder().getTensorTypeBuilder().setElemType(TensorProto.DataType.FLOAT_VALUE);
        return valueInfo;
    }

    private static List<Long> box(long[] values) {
        return Arrays.stream(values).boxed().toList();
    }
}
