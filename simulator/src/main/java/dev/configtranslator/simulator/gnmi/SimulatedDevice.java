package dev.configtranslator.simulator.gnmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Scalar;
import dev.configtranslator.model.document.TextDecoder;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.file.AtomicFile;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.simulator.datastore.ConfigDatastore;
import dev.configtranslator.simulator.datastore.RpcErrorException;
import dev.configtranslator.simulator.datastore.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The configuration and commit state of one simulated device. */
public final class SimulatedDevice {
    private final String hostname;
    private final Schema schema;
    private final Set<Quirk> quirks;
    private final AtomicInteger getsSinceCommit = new AtomicInteger();
    private final @Nullable Path stateFile;
    private volatile ConfigDatastore running;
    private volatile @Nullable CrossConnectIndex crossConnectIndex;
    private volatile Fabric fabric = new Fabric();
    private final Set<String> failedPorts = ConcurrentHashMap.newKeySet();
    private volatile UnaryOperator<String> portNameCanonicalizer = UnaryOperator.identity();
    private volatile int commitCount;
    private final long startTimeMillis = System.currentTimeMillis();

    /** Loads {@code stateFile} if it exists, and otherwise creates it. Each commit rewrites it. */
    public SimulatedDevice(String hostname, Schema schema, @Nullable Path stateFile, Quirk... quirks) {
        this.quirks = Set.copyOf(List.of(quirks));
        this.hostname = hostname;
        this.schema = schema;
        this.stateFile = stateFile;
        running = ConfigDatastore.createEmpty(schema);
        try {
            if (stateFile != null && Files.exists(stateFile)) {
                String text = TextDecoder.decode(Files.readAllBytes(stateFile));
                running = mergeJson(running, text.isBlank() ? Mapping.EMPTY : Json.read(text));
            } else {
                saveStateFile(running);
            }
        } catch (InputException | RpcErrorException e) {
            throw new SettingException(stateFile + " does not match the YANG schema: " + e.getMessage());
        } catch (IOException e) {
            throw new EnvironmentException("cannot read " + stateFile, e);
        }
    }

    public String getHostname() {
        return hostname;
    }

    public Schema getSchema() {
        return schema;
    }

    Set<Quirk> getQuirks() {
        return quirks;
    }

    boolean hasQuirk(Quirk quirk) {
        return quirks.contains(quirk);
    }

    GnmiPathResolver getPathResolver() {
        return new GnmiPathResolver(schema, quirks);
    }

    void setFabric(Fabric newFabric) {
        fabric = newFabric;
    }

    Fabric getFabric() {
        return fabric;
    }

    CrossConnectIndex getCrossConnectIndex() {
        CrossConnectIndex index = crossConnectIndex;
        if (index == null || !index.getConfiguration().equals(running)) {
            index = new CrossConnectIndex(running, schema.root());
            crossConnectIndex = index;
        }
        return index;
    }

    /** Configures Loopback0 with {@code address}, as a startup configuration would. */
    public void setLoopback(String address) {
        Mapping primary = DocumentNodes.createMapping(
                "primary", DocumentNodes.createMapping("address", address, "netmask", "255.255.255.255"));
        Mapping entry = DocumentNodes.createMapping(
                "active",
                "act",
                "interface-name",
                CrossConnectIndex.LOOPBACK_NAME,
                "interface-virtual",
                List.of(Scalar.NULL),
                CrossConnectIndex.IPV4_NODE,
                DocumentNodes.createMapping("addresses", primary));
        try {
            mergeConfig(DocumentNodes.createMapping(
                    CrossConnectIndex.INTERFACES_NODE,
                    DocumentNodes.createMapping("interface-configuration", List.of(entry))));
        } catch (RpcErrorException e) {
            throw new SettingException(hostname + ": cannot set the Loopback0 address to "
                    + MessageFormatter.quoteText(address) + ": " + e.getMessage());
        }
    }

    /**
     * Sets the function that expands the port names in the file HOSTNAME.failed. By default they are used as written.
     */
    public void setPortNameCanonicalizer(UnaryOperator<String> canonicalizer) {
        portNameCanonicalizer = canonicalizer;
    }

    /** Simulates a link failure on {@code port}, or clears it. */
    public void setPortFailed(String port, boolean failed) {
        if (failed) {
            failedPorts.add(port);
        } else {
            failedPorts.remove(port);
        }
    }

    /**
     * Returns the failed ports, including those currently listed in the file HOSTNAME.failed next to {@code stateFile}.
     */
    Set<String> getFailedPorts() {
        var ports = new HashSet<>(failedPorts);
        Path file = stateFile == null ? null : stateFile.resolveSibling(hostname + ".failed");
        try {
            if (file != null && Files.exists(file)) {
                Splitter.on(CharMatcher.anyOf(",\r\n"))
                        .trimResults()
                        .omitEmptyStrings()
                        .split(TextDecoder.decode(Files.readAllBytes(file)))
                        .forEach(port -> ports.add(portNameCanonicalizer.apply(port)));
            }
            return ports;
        } catch (IOException | InputException e) {
            throw new EnvironmentException("cannot read " + file, e);
        }
    }

    /** Counts a Get of configuration, and returns the number of earlier ones since the last commit. */
    public int nextGetIndex() {
        return getsSinceCommit.getAndIncrement();
    }

    public ConfigDatastore getRunningConfig() {
        return running;
    }

    /**
     * Returns the latest commit id. Ids keep increasing across restarts, because the state file may have been edited in
     * between.
     */
    String getCommitId() {
        return Long.toString(startTimeMillis + commitCount);
    }

    /** Returns the number of commits since startup. */
    public int getCommitCount() {
        return commitCount;
    }

    /** Replaces the running configuration with the result of {@code update}. If that throws, nothing changes. */
    public synchronized void commitConfig(UnaryOperator<ConfigDatastore> update) {
        ConfigDatastore newConfiguration = update.apply(running);
        saveStateFile(newConfiguration);
        running = newConfiguration;
        getsSinceCommit.set(0);
        commitCount = commitCount + 1;
    }

    /** Merges RFC 7951 JSON into the configuration, simulating an out-of-band change at the device CLI. */
    public void mergeConfig(DocumentNode json) {
        commitConfig(configuration -> mergeJson(configuration, json));
    }

    private static ConfigDatastore mergeJson(ConfigDatastore configuration, DocumentNode json) {
        Transaction transaction = configuration.beginTransaction();
        transaction.loadConfiguration(json);
        return transaction.commit();
    }

    private void saveStateFile(ConfigDatastore configuration) {
        try {
            if (stateFile != null) {
                AtomicFile.write(
                        stateFile, Json.writePretty(configuration.toJson()).getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new EnvironmentException("cannot write " + stateFile, e);
        }
    }
}
