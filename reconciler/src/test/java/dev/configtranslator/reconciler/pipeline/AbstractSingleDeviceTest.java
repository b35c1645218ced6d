package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.reconciler.fixture.InMemoryLabFixture;
import dev.configtranslator.reconciler.fixture.OutOfBandEditor;
import dev.configtranslator.reconciler.plan.ConfigStatus;
import java.util.stream.Stream;

/** Starts each test with one device. The Configs from {@code putPortConfig} configure its port p. */
abstract class AbstractSingleDeviceTest {
    static final String PORT_PATH = "/lab:ports/port[name=p]";
    static final String EXCLUSIVE_ANNOTATION = "config-translator.dev/exclusive: port";

    final InMemoryLabFixture fixture = new InMemoryLabFixture();
    final OutOfBandEditor editor = fixture.addDevice("r");

    void putPortConfig(String name, int priority, String value) {
        putPortConfig(name, "", "priority: " + priority, value);
    }

    void putPortConfig(String name, String annotations, String specFields, String value) {
        fixture.putConfig(
                "r", name, annotations, specFields + ", config: [{path: '" + PORT_PATH + "', value: " + value + "}]");
    }

    DeviceReport removeAndReconcile(String... configNames) {
        Stream.of(configNames).forEach(name -> fixture.putConfig("r", name, "", null));
        return fixture.commitAndReconcile();
    }

    void assertPort(String expectedMembers) {
        assertThat(editor.getRunningJson())
                .isEqualTo("{'lab:ports':{'port':[{'name':'p'" + (expectedMembers.isEmpty() ? "" : ",")
                        + expectedMembers + "}]}}");
    }

    static String formatConfigStatus(DeviceReport report, String name) {
        ConfigStatus status = report.configStatuses().get(new ConfigKey("service/" + name));
        return status == null ? "none" : status.syncStatus().getLabel() + ": " + status.message();
    }
}
