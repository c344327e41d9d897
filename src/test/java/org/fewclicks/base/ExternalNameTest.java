package org.fewclicks.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.fewclicks.annotation.format.AnnotationFormat;
import org.fewclicks.annotation.format.AnnotationFormats;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ExternalNameTest {
    /** The enums that have an external name on at least one constant. */
    private static final List<JavaClass> EXTERNAL_ENUMS = new ClassFileImporter()
            .importPackages("org.fewclicks").stream()
                    .filter(JavaClass::isEnum)
                    .filter(type ->
                            type.getFields().stream().anyMatch(field -> field.isAnnotatedWith(ExternalName.class)))
                    .toList();

    @ExternalName("Stored")
    private record Annotated(
            @ExternalName("a") double first,
            @ExternalName("b") Optional<Preset> second) {}

    @ExternalName("Stored")
    private record PartlyAnnotated(int count) {}

    @Test
    void everyConstantOfAnExternalEnumHasADistinctName() {
        assertThat(EXTERNAL_ENUMS)
                .isNotEmpty()
                .allSatisfy(type -> assertThat(listNames(type)).doesNotHaveDuplicates());
    }

    /** The names of options, metrics, pictures, verdicts and demo classes. ReleasedSettingsTest has the settings. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "boxes points detections",
                "truth detections",
                "local slurm",
                "video-map frame-map auc frame-hit video-hit j f",
                "correct localization confusion background-own background-other",
                "speed-up hours weight mabo good-proposals picked-iou accuracy",
                "lines bars stack",
                "overlap pseudo-points pseudo-point-paths examples agreement gains-and-failures",
                "holds unclear fails",
                "jump squat kick walk jumping-jack lunge wave bow dance stretch march"
            })
    void anEnumKeepsTheReleasedNames(String names) {
        assertThat(EXTERNAL_ENUMS)
                .map(ExternalNameTest::listNames)
                .anyMatch(actual -> actual.containsAll(List.of(names.split(" "))));
    }

    @Test
    void theAnnotationFormatsKeepTheReleasedNames() {
        assertThat(AnnotationFormats.getAll())
                .map(AnnotationFormat::getName)
                .contains("csv", "cvat", "label-studio", "ava", "act", "ucf101-24", "apt");
    }

    @Test
    void canonicalTextUsesOnlyExternalNames() {
        List<Annotated> records =
                List.of(new Annotated(1, Optional.of(Preset.PAPER)), new Annotated(0.5, Optional.empty()));

        assertThat(CanonicalText.encode(Map.of("key", records)))
                .isEqualTo("{key=[Stored[a=1.0, b=Optional[paper]], Stored[a=0.5, b=Optional.empty]]}");
    }

    @Test
    void canonicalTextRejectsValuesWithoutAnExplicitEncoding() {
        assertThatIllegalStateException()
                .isThrownBy(() -> CanonicalText.encode(new PartlyAnnotated(1)))
                .withMessageContaining("needs an @ExternalName");
        assertThatIllegalStateException().isThrownBy(() -> CanonicalText.encode(Thread.State.NEW));
        assertThatIllegalArgumentException().isThrownBy(() -> CanonicalText.encode(String.class));
    }

    private static List<String> listNames(JavaClass type) {
        return Arrays.stream(type.reflect().getEnumConstants())
                .map(constant -> NameLookup.toExternalName((Enum<?>) constant))
                .toList();
    }
}
