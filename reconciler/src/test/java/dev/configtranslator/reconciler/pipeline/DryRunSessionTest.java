package dev.configtranslator.reconciler.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import dev.configtranslator.device.api.DeviceDriver;
import dev.configtranslator.device.api.DeviceSession;
import dev.configtranslator.reconciler.fixture.InMemoryFleetFixture;
import dev.configtranslator.reconciler.fixture.RingFleet;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DryRunSessionTest {
    private final AtomicInteger openCount = new AtomicInteger();
    private final AtomicInteger maxOpenCount = new AtomicInteger();

    private DeviceDriver countOpenSessions(DeviceDriver driver) {
        return Reflection.newProxy(DeviceDriver.class, (_, method, arguments) -> {
            Object result = method.invoke(driver, arguments);
            return result instanceof DeviceSession session ? countUntilClosed(session) : result;
        });
    }

    private DeviceSession countUntilClosed(DeviceSession session) {
        maxOpenCount.accumulateAndGet(openCount.incrementAndGet(), Math::max);
        return Reflection.newProxy(DeviceSession.class, (_, method, arguments) -> {
            if (method.getName().equals("close")) {
                openCount.decrementAndGet();
            }
            return method.invoke(session, arguments);
        });
    }

    @Test
    void closesEachSessionAfterItsDevice() {
        var fleet = new InMemoryFleetFixture();
        RingFleet.deployRing(fleet, 12, "");
        fleet.reconciler.parallelism = 1;
        fleet.reconciler.driver = countOpenSessions(fleet.reconciler.driver);

        fleet.reconciler.reconcileAsDryRun().assertAllApplied();

        // One worker has up to 8 connections.
        assertThat(maxOpenCount).hasValueBetween(1, 8);
        assertThat(openCount).hasValue(0);
    }
}
