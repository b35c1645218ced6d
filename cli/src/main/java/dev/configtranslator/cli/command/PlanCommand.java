package dev.configtranslator.cli.command;

import dev.configtranslator.application.command.ProposedChange;
import dev.configtranslator.application.query.preview.ChangePreview;
import dev.configtranslator.application.store.GitFleetRepository;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.cli.option.CommonOptions;
import dev.configtranslator.cli.option.DeviceConnectionOptions;
import dev.configtranslator.cli.option.ExitCode;
import dev.configtranslator.cli.option.MassDeleteConfirmationOption;
import dev.configtranslator.cli.option.MassDeleteOptions;
import dev.configtranslator.cli.option.ReconcileOptions;
import dev.configtranslator.cli.option.TranslateOptions;
import dev.configtranslator.cli.print.AnsiStyles;
import dev.configtranslator.cli.print.PlanJson;
import dev.configtranslator.cli.print.PlanPrinter;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.git.repository.Mirror;
import dev.configtranslator.git.repository.WorkTreeRepository;
import dev.configtranslator.model.document.JsonRecords;
import dev.configtranslator.model.error.SettingException;
import dev.configtranslator.model.format.StoredEnum;
import dev.configtranslator.reconciler.pipeline.ReconcilePolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The {@code plan} command: runs the production translator and planner, but pushes no commit and sends no transaction.
 */
@Command(description = "Show what a working directory, or --ref, would change on each device. It writes nothing.")
public final class PlanCommand implements Callable<Integer> {
    private final CommandContext context;
    private final ApplicationFactory factory;

    enum Format implements StoredEnum {
        TEXT("TEXT"),
        JSON("JSON"),
        MARKDOWN("MARKDOWN");

        private final String storedName;

        Format(String storedName) {
            this.storedName = storedName;
        }

        @Override
        public String getStoredName() {
            return storedName;
        }

        /** Picocli parses and completes the values of an enum by this text. */
        @Override
        public String toString() {
            return storedName;
        }
    }

    @Parameters(
            paramLabel = "DIR",
            arity = "0..1",
            description = "The root of the services repository. Default: the current directory.")
    @Nullable
    Path repositoryDirectory;

    @Option(
            names = "--ref",
            paramLabel = "REF",
            description =
                    "A branch, tag, ref or commit of IN_REPO_PATH; with DIR, or without that setting, of the local repository.")
    @Nullable
    String ref;

    @Option(
            names = "--live",
            description =
                    "Also read the devices, and show unmanaged configuration that conflicts or would be overwritten. [$PLAN_LIVE]")
    boolean live;

    @Option(
            names = "--output",
            paramLabel = "FORMAT",
            description = "text, json, or markdown for a pull request's comment. [$OUTPUT_FORMAT]")
    Format format = Format.TEXT;

    @Option(names = "--overwrite", description = "With --live: plan as reconcile --overwrite does.")
    boolean overwrite;

    @Mixin
    TranslateOptions translateOptions = new TranslateOptions();

    @Mixin
    MassDeleteOptions massDeleteOptions = new MassDeleteOptions();

    @Mixin
    MassDeleteConfirmationOption confirmationOption = new MassDeleteConfirmationOption();

    @Mixin
    DeviceConnectionOptions connectionOptions;

    @Mixin
    CommonOptions commonOptions = new CommonOptions();

    public PlanCommand(CommandContext context) {
        this.context = context;
        connectionOptions = new DeviceConnectionOptions(context);
        factory = new ApplicationFactory(context, connectionOptions);
    }

    @Override
    public Integer call() {
        if (ref != null
                && repositoryDirectory == null
                && translateOptions.getServicesRepository().isSet()) {
            // Uses a separate cache directory, so that the translator's cache never contains commits that are not
            // deployed.
            try (Mirror sourceMirror = ApplicationFactory.openMirror(
                    factory.createServicesRemote(translateOptions.getServicesRepository()),
                    factory.getCacheDirectory().resolve("plan"),
                    false)) {
                String refName = ref;
                return Mirror.runWithCacheRecovery(
                        List.of(sourceMirror), () -> printPlan(ProposedChange.of(sourceMirror, refName)));
            }
        }
        Path repositoryRoot = repositoryDirectory != null ? repositoryDirectory : Path.of(".");
        if (!Files.isDirectory(repositoryRoot)) {
            throw new SettingException(repositoryRoot + " is not a directory");
        }
        try (WorkTreeRepository workTree = WorkTreeRepository.open(repositoryRoot)) {
            return printPlan(ProposedChange.of(repositoryRoot, workTree, ref));
        }
    }

    private int printPlan(ProposedChange proposedChange) {
        TranslationOptions options = factory.createTranslationOptions(
                        translateOptions,
                        massDeleteOptions.getMaxDeletes(),
                        confirmationOption.getConfirmedCount(),
                        false)
                .withProgressListener(context.createProgressListener());
        ReconcilePolicy policy = new ReconcileOptions()
                .createPolicy(massDeleteOptions.getMaxDeletes(), confirmationOption.getConfirmedCount(), overwrite);
        try (var session = live ? factory.openSessionWithCredentials() : factory.openSession()) {
            GitFleetRepository repository = session.repository();
            ChangePreview preview = Mirror.runWithCacheRecovery(List.of(repository.mirror()), () -> {
                ProposedChange.Outcome outcome = proposedChange.translateWithoutPush(
                        repository.mirror(),
                        repository.branch(),
                        translateOptions.getServicesRepository().getBranch(),
                        factory.getSchemaCache(),
                        options);
                session.schemaResolver().updateSchema(options.resolveYangFiles(proposedChange.files()));
                return ChangePreview.of(
                        outcome,
                        repository,
                        session.settings()
                                .withPolicy(policy)
                                .withReporting(context.createProgressListener(), Integer.MAX_VALUE),
                        live);
            });
            var printer = new PlanPrinter(preview, commonOptions.isVerbose());
            context.out()
                    .print(
                            switch (format) {
                                case TEXT -> printer.formatText(new AnsiStyles(context.colorEnabled()));
                                case JSON -> JsonRecords.writePretty(PlanJson.of(preview));
                                case MARKDOWN -> printer.formatMarkdown();
                            });
            return ExitCode.of(preview.hasFailed());
        }
    }
}
