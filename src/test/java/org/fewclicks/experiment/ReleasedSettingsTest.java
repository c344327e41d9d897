package org.fewclicks.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Map;
import org.fewclicks.base.ExternalName;
import org.fewclicks.study.Studies;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ReleasedSettingsTest {
    private record PartlyAnnotated(@ExternalName("stride") int stride, double noise) {}

    @ParameterizedTest
    @CsvFileSource(resources = "/released/settings.csv")
    void aStudyAcceptsEachReleasedKeyAndValue(String studyName, String key, @Nullable String values) {
        Study<?> study = Studies.all().stream()
                .filter(candidate -> candidate.getName().equals(studyName))
                .findFirst()
                .orElseThrow();
        SettingKeys<?> keys = new SettingKeys<>(study);

        assertThat(keys.listNames()).contains(key);
        if (values != null) {
            assertThat(values.split(" "))
                    .allMatch(value -> keys.normalizeValue(key, value).equals(value));
        }
    }

    @Test
    void aSettingWithoutAnExternalNameIsRejected() {
        assertThatIllegalStateException()
                .isThrownBy(() -> SettingsBinder.flatten(new PartlyAnnotated(1, 0)))
                .withMessageContaining("needs an @ExternalName");
    }

    @Test
    void anAddedSettingIsHashedOnlyWhereItChangesTheBehavior() {
        SettingKeys<?> keys = new SettingKeys<>(new ToyStudy());

        assertThat(keys.getHashedSettings(Map.of())).containsEntry("split", "1").doesNotContainKey("videos-per-class");
        assertThat(keys.getHashedSettings(Map.of("videos-per-class", "4"))).containsEntry("videos-per-class", "4");
    }
}
