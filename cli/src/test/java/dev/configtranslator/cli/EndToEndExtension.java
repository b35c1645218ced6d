package dev.configtranslator.cli;

import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.configtranslator.fixtures.ResourceYaml;
import dev.configtranslator.fixtures.TestPaths;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Assigns a new fixture to the test's {@link EndToEndFixture} field before each test, and closes it afterwards. It has
 * the starter, its simulated devices, and one uncommitted tunnel in {@link #TUNNEL_FILE}.
 */
final class EndToEndExtension implements BeforeEachCallback {
    static final String TUNNEL_FILE = "services/a.yaml";

    @Override
    public void beforeEach(ExtensionContext context) throws IOException, IllegalAccessException {
        // The store closes its values in reverse order.
        ExtensionContext.Store store = context.getStore(ExtensionContext.Namespace.create(EndToEndExtension.class));
        Path directory = Files.createTempDirectory("end-to-end");
        store.put(Path.class, (AutoCloseable)
                () -> MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE));
        var fixture = EndToEndFixture.startWithStarter(directory, TestPaths.STARTER_YANG);
        store.put(EndToEndFixture.class, fixture);
        fixture.git.writeFile(TUNNEL_FILE, ResourceYaml.buildTunnelYaml("a", 200, 120, "edge01", "edge02"));
        for (Field field : ReflectionSupport.findFields(
                context.getRequiredTestClass(), candidate -> candidate.getType() == EndToEndFixture.class, TOP_DOWN)) {
            ReflectionSupport.makeAccessible(field).set(context.getRequiredTestInstance(), fixture);
        }
    }
}
