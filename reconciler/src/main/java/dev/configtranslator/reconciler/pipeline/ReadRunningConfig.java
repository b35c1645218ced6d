package dev.configtranslator.reconciler.pipeline;

import dev.configtranslator.device.api.ConfigQuery;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.device.session.DeviceConnection;
import dev.configtranslator.reconciler.plan.IncrementalScope;
import java.util.Optional;

/**
 * Stage 5: reads a device's running configuration. A read is empty if it is restricted to {@code scope} and is
 * ambiguous or shows drift; the device must then be read in full.
 */
public record ReadRunningConfig(DeviceConnection connection, ConfigQuery query, Optional<IncrementalScope> scope) {

    public Optional<RunningConfig> run() {
        return sendQuery(query);
    }

    /** Reads until two reads are equal. A read that missed an unmanaged leaf would allow overwriting or deleting it. */
    public Optional<RunningConfig> confirmRead(RunningConfig baseline) {
        return sendQuery(query.withBaseline(baseline));
    }

    /** As {@link #run}, with hostname verification and a confirming read, for a caller that records the result. */
    public Optional<RunningConfig> runVerified() {
        connection.verifyHostName();
        return run().flatMap(this::confirmRead);
    }

    private Optional<RunningConfig> sendQuery(ConfigQuery configQuery) {
        return Optional.of(connection.session().getConfig(configQuery).running())
                .filter(running -> scope.isEmpty() || scope.get().isConfirmedBy(running));
    }
}
