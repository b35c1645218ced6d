package dev.configtranslator.cli.command;

import com.google.common.collect.Maps;
import dev.configtranslator.application.command.RunningConfigReader;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.device.api.RunningConfig;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.JsonIetfEncoder;
import dev.configtranslator.model.document.DocumentNode;
import dev.configtranslator.model.document.DocumentNodes;
import dev.configtranslator.model.document.Mapping;
import dev.configtranslator.model.document.Sequence;
import dev.configtranslator.model.document.YamlWriter;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.path.UnresolvedPath;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The {@code get} command. */
@Command(
        description =
                "Print a device's running configuration as items of a Config, ready to paste into a template. Secrets are masked.")
public final class GetCommand extends SouthboundCommand {
    private static final Pattern TEMPLATE_TAG_START_PATTERN = Pattern.compile("\\{(?=[{%#])");

    @Parameters(index = "0", paramLabel = "DEVICE", description = "The device name.")
    String deviceName = "";

    @Parameters(index = "1", paramLabel = "PATH", description = "Module names and keys may be omitted.")
    String path = "";

    private record ResultJson(List<Mapping> config) {}

    public GetCommand(CommandContext context) {
        super(context);
    }

    @Override
    public Integer call() {
        UnresolvedPath pathPrefix = parsePath(path);
        RunningConfig runningConfig;
        try (var session = factory.openSessionWithCredentials()) {
            runningConfig = new RunningConfigReader(session.repository(), session.settings())
                    .readConfig(deviceName, pathPrefix);
        }
        List<Mapping> items = JsonIetfEncoder.encodeAtDepth(
                        Maps.filterKeys(runningConfig.valuesByPath(), valuePath -> valuePath.startsWith(pathPrefix)),
                        pathPrefix.steps().size())
                .entrySet()
                .stream()
                .map(subtree -> toConfigItem(subtree.getKey(), subtree.getValue()))
                .toList();
        runningConfig.opaquePaths().stream()
                .filter(opaquePath -> opaquePath.startsWith(pathPrefix))
                .map(DataPath::toString)
                .sorted()
                .forEach(opaquePath -> context.err()
                        .println("note: " + MessageFormatter.toSingleLine(opaquePath)
                                + " also contains nodes that are not in the schema; they are omitted"));
        if (items.isEmpty()) {
            throw new InputException(deviceName + " has no configuration at " + MessageFormatter.quoteText(path));
        }
        // Braces occur only inside double-quoted scalars, where the YAML escape \x7B prevents Pebble from parsing a
        // tag.
        printResult(
                () -> new ResultJson(items),
                () -> context.out()
                        .print(TEMPLATE_TAG_START_PATTERN
                                .matcher(YamlWriter.write(Sequence.of(items)))
                                .replaceAll("\\\\x7B")));
        return ExitCode.SUCCESS;
    }

    /** Returns the Config item for {@code value}, without the list keys that {@code itemPath} already contains. */
    private static Mapping toConfigItem(DataPath itemPath, DocumentNode value) {
        DocumentNode valueWithoutKeys = value;
        for (String key : itemPath.getNode().keys()) {
            valueWithoutKeys = ((Mapping) valueWithoutKeys).withoutEntry(key);
        }
        return DocumentNodes.createMapping("path", itemPath, "value", valueWithoutKeys);
    }
}
