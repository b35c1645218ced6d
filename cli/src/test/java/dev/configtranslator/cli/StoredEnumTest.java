package dev.configtranslator.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.configtranslator.model.format.StoredEnum;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Pins the spellings that are stored or published. It names no constant, so a rename cannot change what it expects. */
class StoredEnumTest {
    private static String joinStoredNames(Class<?> type) {
        return Stream.of(type.getEnumConstants())
                .map(constant -> ((StoredEnum) constant).getStoredName())
                .collect(Collectors.joining(" "));
    }

    @Test
    void keepsStoredNamesOfAllEnums() {
        Stream<String> actual = new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("dev.configtranslator").stream()
                        .filter(type -> type.isEnum() && type.isAssignableTo(StoredEnum.class))
                        .filter(type -> !type.getPackageName().endsWith(".benchmarks"))
                        .map(type -> joinStoredNames(type.reflect()));

        assertThat(actual)
                .containsExactlyInAnyOrder(
                        "Applied Released Paused Pending Drifted Held Conflict Failed Unreachable",
                        "Up Unknown Degraded Down",
                        "queued preparing draining changing checking undraining soaking confirming reverting halted",
                        "added changed removed repaired tidied",
                        "bad_file failed blocked kept in_use held",
                        "config spread_config zone_object other spread_other",
                        "added changed removed",
                        "ours equal extra different absent unknown",
                        "translator zone replica bell",
                        "services output status",
                        "accepted unauthorized too_large",
                        "entries-as-arrays booleans-as-strings quoted-keys origin-cisco-native origin-none origin-module"
                                + " empty-replies lagging-gets defaults-echoed unknown-nodes large-replies request-limit"
                                + " passing-faults slow",
                        "unclassified invalid_value missing_field unknown_field invalid_yaml invalid_interface "
                                + "invalid_prefix invalid_path invalid_health_check invalid_name ambiguous_condition "
                                + "missing_variable missing_file missing_node_field unknown_node unknown_zone unknown_kind "
                                + "unknown_resource invalid_dependency duplicate_resource empty_file ignored_file "
                                + "empty_output missing_translator schema_violation policy_violation invalid_yang_module "
                                + "unknown_yang_node invalid_yang_value yang_violation claim_conflict manifest_conflict "
                                + "unknown_pool pool_exhausted dependency_cycle removal_deferred in_use mass_delete invalid_config rejected "
                                + "config_conflict unmanaged_conflict awaiting_successor out_of_order drift missing_on_device repeated_drift "
                                + "paused released",
                        "applied refused unknown",
                        "update forget adopt",
                        "auto module cisco_native prefixed",
                        "gnmi",
                        "STATUS RESUME",
                        "TEXT JSON",
                        "TEXT JSON GITHUB",
                        "TEXT JSON MARKDOWN");
    }
}
