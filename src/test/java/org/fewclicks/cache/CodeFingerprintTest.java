package org.fewclicks.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

class CodeFingerprintTest {
    @Test
    void instructionsCountButLineNumbersAndVariableNamesDoNot() {
        CacheKey key = CodeFingerprint.hashClassFile(buildClass(0.5, 10, "x"));

        assertThat(CodeFingerprint.hashClassFile(buildClass(0.5, 99, "renamed")))
                .isEqualTo(key);
        assertThat(CodeFingerprint.hashClassFile(buildClass(0.6, 10, "x"))).isNotEqualTo(key);
    }

    @Test
    void aLibraryIsIdentifiedWithItsVersion() {
        byte[] bytes = ClassFile.of()
                .build(ClassDesc.of("Example"), type -> type.withSuperclass(ClassDesc.of(StringUtils.class.getName())));

        assertThat(CodeFingerprint.listLibraries(ClassFile.of().parse(bytes)))
                .containsExactly(
                        "commons-lang3-" + StringUtils.class.getPackage().getImplementationVersion() + ".jar");
    }

    private static byte[] buildClass(double constant, int lineNumber, String variableName) {
        MethodTypeDesc signature = MethodTypeDesc.of(ConstantDescs.CD_double, ConstantDescs.CD_double);
        return ClassFile.of()
                .build(
                        ClassDesc.of("Example"),
                        type -> type.withMethodBody(
                                "scale",
                                signature,
                                ClassFile.ACC_STATIC,
                                code -> code.lineNumber(lineNumber)
                                        .localVariable(
                                                0,
                                                variableName,
                                                ConstantDescs.CD_double,
                                                code.startLabel(),
                                                code.endLabel())
                                        .dload(0)
                                        .loadConstant(constant)
                                        .dmul()
                                        .dreturn()));
    }
}
