package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.reconciler.fixture.LabFixture;
import dev.configtranslator.reconciler.plan.SyncStatus;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest extends AbstractSingleDeviceTest {
    @Test
    void keepsPreexistingValueThatEqualsDeletedConfigValue() {
        editor.replaceValue(PORT_PATH, "{'note': 'same'}");
        putPortConfig("a", 10, "{note: same, up: true}");
        fixture.commitAndReconcile();
        assertPort("'note':'same','up':true");

        removeAndReconcile("a");
        assertPort("'note':'same'");
    }

    @Test
    void retainsAndReportsOwnedEntryWithUnmanagedChild() {
        putPortConfig("a", 10, "{note: ours, shaper: {rate: 5}}");
        fixture.commitAndReconcile();
        editor.replaceValue(PORT_PATH + "/shaper/burst", "9");

        assertThat(removeAndReconcile("a").retainedPaths())
                .containsExactly(PORT_PATH, PORT_PATH + "/shaper", PORT_PATH + "/shaper/rate");
        assertPort("'shaper':{'rate':5,'burst':9}");

        editor.deletePath(PORT_PATH + "/shaper/burst");
        assertThat(fixture.commitAndReconcile().retainedPaths()).isEmpty();
        assertThat(editor.getRunningJson()).isEqualTo("{}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replacesUnmanagedValueOnlyWithOverwriteAndRestoresIt(boolean byAnnotation) {
        editor.replaceValue(PORT_PATH, "{'tags': ['z', 'y'], 'vlan': 7}");
        putPortConfig("a", 10, "{vlan: any, tags: [x], up: true}");
        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "a"))
                .contains("Conflict", PORT_PATH + "/vlan", "unmanaged value 7", "desired value \"any\"");
        assertThat(fixture.getFaults().receivedEdits).isEmpty();

        putPortConfig(
                "a",
                byAnnotation ? LabFixture.OVERWRITE_ANNOTATION : "",
                "priority: 10",
                "{vlan: any, tags: [x], up: true}");
        fixture.commitFiles();
        if (byAnnotation) {
            fixture.reconciler.reconcileAll();
        } else {
            fixture.reconciler.reconcileWithOverwrite();
        }
        assertPort("'vlan':'any','tags':['x'],'up':true");
        assertThat(fixture.commitAndReconcile().syncStatus()).isEqualTo(SyncStatus.APPLIED);

        removeAndReconcile("a");
        assertPort("'vlan':7,'tags':['y','z']");
    }

    @Test
    void exclusiveEntryConflictsWithUnmanagedEntryAndOtherExclusiveConfig() {
        editor.mergeValue(PORT_PATH, "{}");
        putPortConfig("a", EXCLUSIVE_ANNOTATION, "priority: 10", "{up: true}");
        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "a")).contains("Conflict", "already exists");

        editor.deletePath(PORT_PATH);
        fixture.commitAndReconcile();
        putPortConfig("0", EXCLUSIVE_ANNOTATION, "priority: 5", "{note: mine}");
        putPortConfig("tweak", 5, "{up: false}");

        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "0")).contains("belongs to a alone");
        assertPort("'up':false");
    }

    @Test
    void sendsExplicitDefaultAndIgnoresEchoedDefault() {
        putPortConfig("a", 10, "{mode: auto}");
        putPortConfig("b", 10, "{up: true}");
        fixture.commitAndReconcile();
        assertPort("'mode':'auto','up':true");
        removeAndReconcile("a");
        assertPort("'up':true");

        editor.replaceValue(PORT_PATH + "/mode", "'auto'");
        removeAndReconcile("b");
        assertThat(editor.getRunningJson()).isEqualTo("{}");
    }

    @Test
    void keepsOrphanedValueAfterOtherOwnerIsDeleted() {
        putPortConfig("a", "", "priority: 10, lifecycle: {deletionPolicy: ORPHAN}", "{note: kept, vlan: 1}");
        putPortConfig("b", 20, "{note: kept, vlan: 2, up: true}");
        fixture.commitAndReconcile();

        removeAndReconcile("a");
        assertPort("'note':'kept','vlan':2,'up':true");
        removeAndReconcile("b");
        assertPort("'note':'kept'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {note: a}                | {note: b}           | 'note':'a'                | 'note':'b'
            {tags: [a, b]}           | {tags: [c]}         | 'tags':['a','b']          | 'tags':['c']
            {hops: [2, 1]}           | {hops: [1, 2]}      | 'hops':[2,1]              | 'hops':[1,2]
            {vlan: any}              | {vlan: '5'}         | 'vlan':'any'              | 'vlan':5
            {medium: fibre}          | {medium: copper}    | 'medium':'lab:fibre'      | 'medium':'lab:copper'
            {static: {address: a}}   | {dhcp: [null]}      | 'static':{'address':'a'}  | 'dhcp':[null]
            {dhcp: [null]}           | {static: {address: a}} | 'dhcp':[null]          | 'static':{'address':'a'}
            {shaper: {rate: 1}}      | {shaper: {rate: 2}} | 'shaper':{'rate':1}       | 'shaper':{'rate':2}
            """)
    void lowerPriorityNumberWinsEqualConflictsAndNextAppliesAfterDeletion(
            String winningValue, String overriddenValue, String expectedWithWinner, String expectedWithoutWinner) {
        putPortConfig("winner", 10, winningValue);
        putPortConfig("next", 20, overriddenValue);
        fixture.commitAndReconcile();
        assertPort(expectedWithWinner);

        putPortConfig("equal", 10, overriddenValue);
        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "equal"))
                .contains("Conflict", "winner", "equal", "priority 10");
        assertPort(expectedWithWinner);

        removeAndReconcile("winner", "equal");
        assertPort(expectedWithoutWinner);
        removeAndReconcile("next");
        assertThat(editor.getRunningJson()).isEqualTo("{}");
    }

    @Test
    void deletesEmptyLeavesPresenceContainersAndIdentityKeysWithLastOwner() {
        String value = "{shut: [null], monitor: {}, unit: [{id: 1, medium: fibre}]}";
        putPortConfig("a", 10, value);
        putPortConfig("b", 10, value);
        putPortConfig("c", 10, "{}");
        fixture.commitAndReconcile();

        assertThat(removeAndReconcile("a").transactions()).isEmpty();
        removeAndReconcile("b");
        assertPort("");
        assertThat(fixture.getFaults()
                        .receivedEdits
                        .getLast()
                        .edit()
                        .deletes()
                        .get(2)
                        .getKeys())
                .map(LeafValue.Atom::toKeyText)
                .contains("fibre");
    }

    @Test
    void changesSharedValueOnlyWhenAllOwnersChangeIt() {
        putPortConfig("a", 10, "{note: old}");
        putPortConfig("b", 10, "{note: old}");
        fixture.commitAndReconcile();
        putPortConfig("a", 10, "{note: new}");
        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "a")).contains("Conflict");

        putPortConfig("b", 10, "{note: new}");
        assertThat(fixture.commitAndReconcile().configStatuses()).isEmpty();
        assertPort("'note':'new'");
    }

    @Test
    void neverReplacesUnmanagedChoiceCase() {
        editor.replaceValue(PORT_PATH, "{'static': {'gateway': 'g'}}");
        putPortConfig("a", LabFixture.OVERWRITE_ANNOTATION, "priority: 10", "{dhcp: [null]}");

        assertThat(formatConfigStatus(fixture.commitAndReconcile(), "a")).contains("would displace");
    }

    @Test
    void reordersOwnedListEntriesWithoutMovingUnmanagedEntries() {
        Consumer<String> putRules = names -> fixture.putConfig(
                "r",
                "a",
                "",
                "priority: 10, config: [{path: /filter/rule, value: ["
                        + names.chars()
                                .mapToObj(name -> "{name: " + (char) name + ", action: x}")
                                .collect(Collectors.joining(","))
                        + "]}]");
        Supplier<String> runningOrder = () -> editor.getValuesByPath().keySet().stream()
                .filter(path -> path.endsWith("]"))
                .map(path -> path.substring(path.length() - 2, path.length() - 1))
                .collect(Collectors.joining());
        editor.replaceValue("/lab:filter/rule[name=h]/action", "'theirs'");
        for (String desiredOrder : List.of("ca", "cba", "abc", "bd")) {
            putRules.accept(desiredOrder);
            assertThat(fixture.commitAndReconcile().transactions()).hasSize(1);
            assertThat(runningOrder.get()).isEqualTo("h" + desiredOrder);
            assertThat(fixture.commitAndReconcile().transactions()).isEmpty();
        }
    }

    @Test
    void isolatesInvalidAndRejectedConfigsAndKeepsPreviousVersions() {
        IntFunction<String> specPrefix = i -> "config: [{path: '/ports/port[name=" + i + "]', value: ";
        IntStream.range(0, 9)
                .forEach(i ->
                        fixture.putConfig("r", "c" + i, "", "priority: 10, " + specPrefix.apply(i) + "{note: old}}]"));
        fixture.commitAndReconcile();
        IntStream.range(0, 8)
                .forEach(i -> fixture.putConfig(
                        "r",
                        "c" + i,
                        "",
                        "priority: 10, " + specPrefix.apply(i)
                                + (i == 2
                                        ? "{vlan: 0}"
                                        : i == 4 || i == 7
                                                ? "{note: " + LabFixture.REJECTED_VALUE + "}"
                                                : "{note: new}")
                                + "}]"));

        DeviceReport report = removeAndReconcile("c8");

        assertThat(report.configStatuses().keySet())
                .map(ConfigKey::text)
                .containsExactly("service/c2", "service/c4", "service/c7");
        assertThat(formatConfigStatus(report, "c4")).contains("Failed", "no such port");
        assertThat(editor.getValuesByPath().values().stream().filter(value -> !value.equals("{}")))
                .containsExactly("'new'", "'new'", "'old'", "'new'", "'old'", "'new'", "'new'", "'old'");
    }

    @Test
    void keepsConfigMarkedOrphanAndDeletedBetweenReconciles() {
        putPortConfig("a", 10, "{note: kept}");
        fixture.commitAndReconcile();
        putPortConfig("a", "", "priority: 10, lifecycle: {deletionPolicy: orphan}", "{note: kept}");
        fixture.commitFiles();

        removeAndReconcile("a");
        assertPort("'note':'kept'");
    }

    @Test
    void keepsOwnershipOfRenamedConfigWithOrphanPolicy() {
        String orphanFields = "priority: 10, lifecycle: {deletionPolicy: orphan}";
        putPortConfig("a", "", orphanFields, "{note: one}");
        fixture.commitAndReconcile();
        putPortConfig("b", "", orphanFields, "{note: one}");
        removeAndReconcile("a");
        putPortConfig("b", "", orphanFields, "{note: two}");

        assertThat(fixture.commitAndReconcile().configStatuses()).isEmpty();
        assertPort("'note':'two'");
    }

    @Test
    void keepsPredecessorWhenRenamedConfigIsRejected() {
        putPortConfig("old", EXCLUSIVE_ANNOTATION, "priority: 10", "{note: live}");
        fixture.commitAndReconcile();
        putPortConfig("new", EXCLUSIVE_ANNOTATION, "priority: 10", "{note: " + LabFixture.REJECTED_VALUE + "}");

        assertThat(removeAndReconcile("old").syncStatus().isFailure()).isTrue();
        assertPort("'note':'live'");
    }
}
