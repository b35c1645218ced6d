package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.configtranslator.application.query.json.AllocationJson;
import dev.configtranslator.application.query.json.LeafChangeJson;
import dev.configtranslator.application.query.preview.ChangePreview;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import dev.configtranslator.reconciler.plan.ConfigDiff;
import dev.configtranslator.reconciler.plan.ConfigRef;
import dev.configtranslator.reconciler.plan.LeafDiff;
import dev.configtranslator.reconciler.state.TransactionRecord;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The output of {@code plan}, without grouping or truncation. */
public record PlanJson(
        BlastRadius blastRadius,
        @JsonUnwrapped ResourceChangesJson changes,
        @JsonProperty("allocated") List<AllocationJson> newAllocations,
        @JsonProperty("freed") List<AllocationJson> releasedAllocations,
        @JsonProperty("routers") List<Device> devices,
        List<String> notes) {
    /** The numbers of affected services and devices. */
    public record BlastRadius(
            @JsonProperty("services") int serviceCount,
            @JsonProperty("routers") int deviceCount) {}

    /** An affected device. */
    public record Device(@JsonUnwrapped DeviceStatusJson status, List<ConfigChange> changes) {
        static Device of(DeviceReport report) {
            return new Device(
                    DeviceStatusJson.of(report),
                    report.transactions().stream()
                            .flatMap(transaction -> transaction.configDiffs().stream())
                            .map(ConfigChange::of)
                            .toList());
        }
    }

    /** The diff of one Config. {@code service} and {@code config} are null for the deletion of retained paths. */
    public record ConfigChange(
            @Nullable String service,
            @Nullable String config,
            @JsonProperty("cause") String reason,
            List<Leaf> leaves) {
        static ConfigChange of(ConfigDiff diff) {
            ConfigRef config = diff.config();
            return new ConfigChange(
                    config == null ? null : config.service().toString(),
                    config == null ? null : config.key().getName(),
                    diff.reason().getLabel(),
                    Lists.transform(diff.getLeafDiffs(), Leaf::of));
        }
    }

    /** A changed leaf. {@code unmanaged} refers to its old value, and is written only if true. */
    public record Leaf(
            @JsonUnwrapped LeafChangeJson change,

            @JsonProperty("notOurs") @JsonInclude(JsonInclude.Include.NON_DEFAULT)
            boolean unmanaged) {
        static Leaf of(LeafDiff diff) {
            return new Leaf(LeafChangeJson.of(TransactionRecord.Leaf.of(diff)), diff.unmanaged());
        }
    }

    public static PlanJson of(ChangePreview preview) {
        List<DeviceReport> devices = preview.getAffectedDevices();
        return new PlanJson(
                new BlastRadius(preview.getAffectedServices().size(), devices.size()),
                ResourceChangesJson.of(preview.result()),
                Lists.transform(preview.newAllocations(), AllocationJson::of),
                Lists.transform(preview.releasedAllocations(), AllocationJson::of),
                Lists.transform(devices, Device::of),
                preview.notes());
    }
}
