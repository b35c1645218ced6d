package dev.configtranslator.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.print.AnsiStyles;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.git.repository.CommitMetadata;
import dev.configtranslator.git.repository.Snapshot;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Json;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.EnvironmentException;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileTree;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.ToIntBiFunction;

/**
 * The sequence of demo steps. All results that it prints come from the real commands, the repositories and the
 * simulated devices.
 */
final class DemoScript {
    private static final String FIRST_SERVICE_PATH = "services/acme-hq.yaml";
    private static final String SECOND_SERVICE_PATH = "services/globex.yaml";

    private static final String TEMPLATE_PATH = "translators/l2tunnel/router.peb";
    private static final String INTERFACE_NAME = "GigabitEthernet0/0/0/2";

    private final DemoEnvironment demoEnvironment;
    private final DemoTopology topology;
    private final CommandContext context;
    private final ToIntBiFunction<CommandContext, String[]> commandRunner;
    private final AnsiStyles styles;
    private int stepNumber;

    DemoScript(
            DemoEnvironment demoEnvironment,
            CommandContext context,
            ToIntBiFunction<CommandContext, String[]> commandRunner) {
        this.demoEnvironment = demoEnvironment;
        topology = new DemoTopology(demoEnvironment);
        this.context = context;
        this.commandRunner = commandRunner;
        styles = new AnsiStyles(context.colorEnabled());
    }

    void run() throws IOException {
        SortedMap<String, byte[]> starterFiles = demoEnvironment.startEnvironment();
        String tunnelYaml = new String(requireNonNull(starterFiles.get("samples/l2tunnel.yaml")), UTF_8);

        printHeading("Set up: the starter repository, and three simulated IOS XR devices");
        demoEnvironment
                .getServers()
                .forEach((name, server) ->
                        context.out().println(name + " serves gNMI on 127.0.0.1:" + server.getPort()));
        commitAndPrint(
                "Add the starter",
                files -> starterFiles.forEach((path, content) -> files.putHash(path, files.storeContent(content))));
        printAndRunCommand("immediate");

        printHeading("Create: an operator commits a tunnel between two ports");
        printTextBlock(FIRST_SERVICE_PATH, tunnelYaml);
        commitAndPrint("Add ACME's tunnel", files -> files.writeText(FIRST_SERVICE_PATH, tunnelYaml));
        Snapshot previousTip = demoEnvironment.fetchDeviceConfigsTip();
        printAndRunCommand("immediate");
        printManifests(previousTip, demoEnvironment.fetchDeviceConfigsTip());
        printAndRunCommand("reconcile");
        printAndRunCommand("status", "acme-hq", "--wait");

        printHeading("Change: a new description, and a second service between two zones");
        commitAndPrint("Rename ACME's site, add Globex", files -> {
            files.writeText(FIRST_SERVICE_PATH, tunnelYaml.replace("head office", "campus"));
            files.writeText(
                    SECOND_SERVICE_PATH,
                    tunnelYaml
                            .replace("acme-hq", "globex")
                            .replace("ACME head office to data centre", "Globex plant to depot")
                            .replace("200", "201")
                            .replace("120", "121")
                            .replace("edge02", "edge03"));
        });
        printAndRunCommand("plan", "--ref", "main");
        printAndRunCommand("immediate", "--reconcile");

        printHeading("Health: a link fails at Globex's depot");
        demoEnvironment.getDevice("edge03").setPortFailed(INTERFACE_NAME, true);
        printAndRunCommand("reconcile");
        printAndRunCommand("status", "globex");
        demoEnvironment.getDevice("edge03").setPortFailed(INTERFACE_NAME, false);

        printHeading(
                "Drift: on edge02, out-of-band edits change an owned VLAN and add an unmanaged interface description");
        editOutOfBand(
                "GigabitEthernet0/0/0/2.200",
                "{\"Cisco-IOS-XR-l2-eth-infra-cfg:ethernet-service\": {\"encapsulation\": {\"outer-range1-low\": 999}}}");
        editOutOfBand("GigabitEthernet0/0/0/7", "{\"description\": \"uplink, configured by hand\"}");
        printAndRunCommand("reconcile");
        printAndRunCommand("history", "acme-hq", "--limit", "1");

        printHeading(
                "Delete: ACME's tunnel is removed. On edge01, the configuration that it shares with Globex is retained");
        commitAndPrint("Remove ACME's tunnel", files -> files.deleteFile(FIRST_SERVICE_PATH));
        printAndRunCommand("immediate", "--reconcile");
        context.out().println();
        printTextBlock(
                "The running configuration of edge02",
                YamlWriter.write(
                        demoEnvironment.getDevice("edge02").getRunningConfig().toJson()));
        runRolloutStep(new String(requireNonNull(starterFiles.get(TEMPLATE_PATH)), UTF_8));
        context.out().println("\nNext: config-translator demo --serve, or config-translator init my-services");
    }

    private void runRolloutStep(String template) {
        printHeading(
                "Rollout: on a larger fleet, a template edit gives the two ends of every tunnel different pseudowire ids");
        commitAndPrint(
                "Connect four more zones", files -> topology.buildTopology().forEach(files::writeText));
        runCommand(ExitCode.SUCCESS, new PrintWriter(Writer.nullWriter()), "immediate", "--reconcile");
        commitAndPrint(
                "Renumber the pseudowires",
                files -> files.writeText(
                        TEMPLATE_PATH,
                        template.replace(
                                "pseudowire-id: {{ spec.pseudowire }}",
                                "pseudowire-id: {{ spec.pseudowire + (device == spec.firstEndpoint.deviceName ? 0 : 5000) }}")));
        printAndRunCommand("immediate");
        printAndRunCommand(ExitCode.FAILURE, "reconcile");
        printAndRunCommand("rollout");
        context.out().println();
        commitAndPrint("Revert \"Renumber the pseudowires\"", files -> files.writeText(TEMPLATE_PATH, template));
        runCommand(ExitCode.SUCCESS, new PrintWriter(Writer.nullWriter()), "immediate", "--reconcile");
        printAndRunCommand("rollout");
    }

    /**
     * Injects faults, and then runs the {@code polling} daemon on {@code listenAddress} until this thread is
     * interrupted.
     */
    int runDaemon(String listenAddress) {
        printHeading("Watch: a failed link and an unreachable device");
        var environment = new HashMap<>(demoEnvironment.getEnvironmentVariables());

        topology.injectFaults();
        context.out()
                .println("\nOpen the address that it listens on in a browser. Push to "
                        + environment.get("IN_REPO_PATH") + " to see the view update. Ctrl-C ends the demo.\n");
        context.out().flush();
        environment.put("VIEW_TOKEN", context.readSecret("VIEW_TOKEN"));
        return commandRunner.applyAsInt(
                new CommandContext(environment, context.out(), context.err(), context.colorEnabled()), new String[] {
                    "polling", "--reconcile", "--listen", listenAddress, "--interval", "2s", "--sweep-interval", "10s"
                });
    }

    private void printHeading(String text) {
        context.out()
                .println((stepNumber == 0 ? "" : "\n") + styles.formatBold("== " + ++stepNumber + ". " + text) + "\n");
    }

    private void printTextBlock(String title, String text) {
        context.out().println(title + ":");
        text.lines().forEach(line -> context.out().println((styles.formatFaint("  | ") + line).stripTrailing()));
        context.out().println();
    }

    private void commitAndPrint(String message, Consumer<FileEdits> editor) {
        context.out()
                .println("Commit "
                        + CommitMetadata.abbreviateHash(demoEnvironment
                                .pushServicesCommit(message, editor)
                                .getId()) + " in the services repository: "
                        + message);
    }

    private void printManifests(Snapshot previousTip, Snapshot newTip) {
        context.out().println();
        printTextBlock(
                "Commit " + CommitMetadata.abbreviateHash(newTip.getId()) + " in the device-configs repository",
                newTip.getMessage());
        List<String> manifestPaths = newTip.getPathsChangedSince(previousTip).stream()
                .filter(path -> FileTree.containsPath(RepositoryLayout.DEFAULT.outputDirectory(), path))
                .toList();
        printTextBlock(
                manifestPaths.getFirst(), newTip.readText(requireNonNull(newTip.findFile(manifestPaths.getFirst()))));
        manifestPaths.stream().skip(1).forEach(path -> context.out().println(path + " configures the other endpoint."));
    }

    private void printAndRunCommand(String... arguments) {
        printAndRunCommand(ExitCode.SUCCESS, arguments);
    }

    private void printAndRunCommand(int expectedExitCode, String... arguments) {
        context.out().println("\n" + styles.formatBold("$ config-translator " + String.join(" ", arguments)));
        runCommand(expectedExitCode, context.out(), arguments);
    }

    private void runCommand(int expectedExitCode, PrintWriter out, String... arguments) {
        // The errors of a command that is expected to fail are part of the demo, so they are written to out.
        int exitCode = commandRunner.applyAsInt(
                new CommandContext(
                        demoEnvironment.getEnvironmentVariables(),
                        out,
                        expectedExitCode == ExitCode.SUCCESS ? context.err() : out,
                        context.colorEnabled()),
                arguments);
        out.flush();
        if (exitCode != expectedExitCode) {
            throw new EnvironmentException("demo aborted: " + arguments[0] + " returned exit code " + exitCode
                    + ", expected " + expectedExitCode);
        }
    }

    private void editOutOfBand(String interfaceName, String json) {
        Mapping entry = Json.read(json)
                .asMapping("the edit")
                .withEntry("active", "act")
                .withEntry("interface-name", interfaceName);
        demoEnvironment
                .getDevice("edge02")
                .mergeConfig(DocumentNodes.createMapping(
                        "Cisco-IOS-XR-ifmgr-cfg:interface-configurations",
                        DocumentNodes.createMapping("interface-configuration", List.of(entry))));
        context.out().println("edge02: " + interfaceName + " edited outside Git");
    }
}
