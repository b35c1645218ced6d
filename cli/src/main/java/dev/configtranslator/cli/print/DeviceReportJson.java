package dev.configtranslator.cli.print;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.configtranslator.device.api.WireOperation;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.reconciler.pipeline.DeviceReport;
import java.util.List;
import java.util.Optional;

/** The status of a reconciled device, and the wire operations of each transaction. */
public record DeviceReportJson(
        @JsonUnwrapped DeviceStatusJson status,
        @JsonProperty("sets") List<List<Operation>> transactions) {
    /** A {@link WireOperation}. {@code value} is empty for a delete. */
    public record Operation(@JsonProperty("op") String verb, String path, Optional<DocumentNode> value) {
        static Operation of(WireOperation operation) {
            return new Operation(
                    operation.verb(), operation.path(), operation.value().map(Json::read));
        }
    }

    static DeviceReportJson of(DeviceReport report) {
        return new DeviceReportJson(
                DeviceStatusJson.of(report),
                Lists.transform(
                        report.transactions(),
                        transaction -> Lists.transform(transaction.formatOperations(), Operation::of)));
    }
}
