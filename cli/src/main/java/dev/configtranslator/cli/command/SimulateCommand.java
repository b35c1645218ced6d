package dev.configtranslator.cli.command;

import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CacheOptions;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.LocalSchemas;
import dev.configtranslator.cli.starter.Starter;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.manifest.ConnectionProfile;
import dev.configtranslator.model.manifest.NameValidator;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.simulator.gnmi.AuthenticationInterceptor;
import dev.configtranslator.simulator.gnmi.Fabric;
import dev.configtranslator.simulator.gnmi.Quirk;
import dev.configtranslator.simulator.gnmi.SelfSignedCertificate;
import dev.configtranslator.simulator.gnmi.SimulatedDevice;
import dev.configtranslator.simulator.gnmi.SimulatorServer;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code simulate} command. */
@Command(
        description =
                "Run simulated IOS XR devices until stopped. GNMI_USERNAME and GNMI_PASSWORD are their credentials. Without --yang they use the starter's schema.")
public final class SimulateCommand implements Callable<Integer> {
    private final CommandContext context;

    @Option(
            names = "--device",
            paramLabel = "NAME=HOST:PORT",
            arity = "1..*",
            split = ",",
            description = "A device's hostname and listen address. Port 0 selects a free port. [$SIMULATE_DEVICES]")
    List<String> deviceArguments = new ArrayList<>();

    @Option(names = "--insecure", description = "Disable TLS. [$SIMULATE_INSECURE]")
    boolean insecure;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description =
                    "Store each device's configuration in DIR/NAME.json, and the certificate in DIR/ems.pem. The ports listed in DIR/NAME.failed are down. [$SIMULATE_STATE_DIR]")
    @Nullable
    Path stateDirectory;

    @Option(
            names = "--client-ca",
            paramLabel = "FILE",
            description = "Require a client certificate signed by this CA. [$SIMULATE_CLIENT_CA]")
    @Nullable
    Path clientCaFile;

    @Option(
            names = "--quirk",
            paramLabel = "NAME",
            split = ",",
            description = "Emulate a behavior of some IOS XR releases; docs/reference/simulator.md lists the names."
                    + " [$SIMULATE_QUIRKS]")
    List<String> quirkNames = new ArrayList<>();

    @Option(
            names = "--loopback",
            paramLabel = "NAME=ADDRESS",
            arity = "1..*",
            split = ",",
            description =
                    "Configure a device's Loopback0 at startup; no pseudowire comes up without it. [$SIMULATE_LOOPBACKS]")
    Map<String, String> loopbacksByDevice = new LinkedHashMap<>();

    @Mixin
    CacheOptions cacheOptions;

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    public SimulateCommand(CommandContext context) {
        this.context = context;
        cacheOptions = new CacheOptions(context);
    }

    @Override
    public Integer call() throws InterruptedException {
        Map<String, InetSocketAddress> addressesByDevice = parseAddresses();
        if (context.getVariable("GNMI_USERNAME").isEmpty()
                || context.readSecret("GNMI_PASSWORD").isEmpty()) {
            throw new SettingException(
                    "the simulated devices require credentials; set GNMI_USERNAME and GNMI_PASSWORD");
        }
        var authenticator = new AuthenticationInterceptor(
                context.getVariable("GNMI_USERNAME"), context.readSecret("GNMI_PASSWORD"));
        var schemas = new LocalSchemas(cacheOptions);
        Schema schema = schemas.loadSchema(schemas.findConfiguredYangFiles().orElseGet(Starter::readYangFiles));
        SelfSignedCertificate certificate = insecure
                ? null
                : SelfSignedCertificate.loadOrCreate(
                                stateDirectory != null
                                        ? stateDirectory
                                        : cacheOptions.getCacheDirectory().resolve("simulator"))
                        .withClientCa(clientCaFile);
        Quirk[] enabledQuirks =
                quirkNames.stream().map(SimulateCommand::parseQuirk).toArray(Quirk[]::new);
        if (!addressesByDevice.keySet().containsAll(loopbacksByDevice.keySet())) {
            throw new SettingException("--loopback refers to "
                    + MessageFormatter.formatTruncatedList(
                            Sets.difference(loopbacksByDevice.keySet(), addressesByDevice.keySet()))
                    + ", which no --device defines");
        }
        var fabric = new Fabric();
        var servers = new ArrayList<SimulatorServer>();
        try {
            addressesByDevice.forEach((name, address) -> {
                var simulatedDevice = new SimulatedDevice(
                        name,
                        schema,
                        stateDirectory == null ? null : stateDirectory.resolve(name + ".json"),
                        enabledQuirks);
                simulatedDevice.setPortNameCanonicalizer(
                        ApplicationFactory.getDefaultPlatform()::canonicalizeInterfaceName);
                Optional.ofNullable(loopbacksByDevice.get(name)).ifPresent(simulatedDevice::setLoopback);
                servers.add(
                        new SimulatorServer(fabric.addDevice(simulatedDevice), address, certificate, authenticator));
                context.out()
                        .println(name + " listens on "
                                + HostAndPort.fromParts(
                                        address.getHostString(),
                                        servers.getLast().getPort()));
            });
            context.out()
                    .println(MessageFormatter.formatCount(servers.size(), "router") + " ready, "
                            + (certificate == null
                                    ? "without TLS"
                                    : "with TLS for " + SelfSignedCertificate.SERVER_NAME + ": "
                                            + certificate.certificate()));
            context.out().flush();
            new CountDownLatch(1).await();
            return ExitCode.SUCCESS;
        } finally {
            servers.forEach(SimulatorServer::close);
        }
    }

    private Map<String, InetSocketAddress> parseAddresses() {
        var addressesByDevice = new LinkedHashMap<String, InetSocketAddress>();
        for (String deviceArgument : deviceArguments) {
            String name = deviceArgument.substring(0, Math.max(0, deviceArgument.indexOf('=')));
            try {
                HostAndPort address = HostAndPort.fromString(deviceArgument.substring(deviceArgument.indexOf('=') + 1));
                if (!NameValidator.isSafe(name) || address.getHost().isEmpty()) {
                    throw new IllegalArgumentException();
                }
                if (addressesByDevice.put(
                                name,
                                new InetSocketAddress(
                                        address.getHost(), address.getPortOrDefault(ConnectionProfile.DEFAULT.port())))
                        != null) {
                    throw new SettingException("--device defines " + name + " twice");
                }
            } catch (IllegalArgumentException _) {
                throw new SettingException(
                        "--device must be NAME=HOST:PORT, but is " + MessageFormatter.quoteText(deviceArgument));
            }
        }
        if (addressesByDevice.isEmpty()) {
            throw new SettingException("specify at least one device, as in --device edge01=127.0.0.1:57401");
        }
        return addressesByDevice;
    }

    private static Quirk parseQuirk(String name) {
        return Stream.of(Quirk.values())
                .filter(quirk -> quirk.getLabel().equals(name))
                .findFirst()
                .orElseThrow(() -> new SettingException("--quirk must be one of "
                        + Stream.of(Quirk.values()).map(Quirk::getLabel).collect(Collectors.joining(", ")) + ", but is "
                        + MessageFormatter.quoteText(name)));
    }
}
