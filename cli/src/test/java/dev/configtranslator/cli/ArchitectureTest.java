package dev.configtranslator.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchCondition;
import dev.configtranslator.cli.option.ApplicationFactory;
import dev.configtranslator.reconciler.pipeline.OfflinePlanner;
import dev.configtranslator.reconciler.pipeline.ReconcilePipeline;
import dev.configtranslator.reconciler.schedule.DeviceScheduler;
import dev.configtranslator.reconciler.state.StatusWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Enforces the dependency rules in docs/architecture.md. */
class ArchitectureTest {
    private static final String ROOT_PACKAGE = "dev.configtranslator.";

    /**
     * The packages that each package may use, apart from {@code model}. A name that ends in {@code ..} includes its
     * subpackages. Only {@code cli} has no row, because it may use all others.
     */
    private static final Map<String, List<String>> ALLOWED_PACKAGES = parseRows("""
        model..:
        device.platform:
        device.platform.iosxr: device.platform
        device.api: device.platform
        device.secret: device.api
        device.session: device.api device.platform device.secret
        gnmiproto:
        gnmi: gnmiproto device.api device.platform
        git.transport:
        git.repository: git.transport
        core.source:
        core.storage:
        core.template: core.source device.platform
        core.schema: core.source device.platform
        core.policy: core.source device.platform
        core.claim: core.source core.storage
        core.state: core.source core.claim core.storage
        core.render: core.source core.template core.schema core.policy core.claim core.storage core.state \
            device.platform
        core.admission: core.render core.state core.claim
        core.argocd: core.state core.storage
        core.pipeline: core.source core.template core.schema core.policy core.claim core.storage core.state \
            core.render core.admission core.argocd device.platform
        core.golden: core.source core.state core.pipeline
        reconciler.plan: device.api device.platform
        reconciler.state: reconciler.plan device.api
        reconciler.inventory: reconciler.plan reconciler.state device.api
        reconciler.rollout: reconciler.plan reconciler.state reconciler.inventory
        reconciler.health: reconciler.state device.api device.session
        reconciler.schedule: reconciler.plan reconciler.state reconciler.inventory reconciler.health \
            device.api device.secret
        reconciler.pipeline: reconciler.. device..
        application.store: git.. core.source core.pipeline reconciler.plan reconciler.state reconciler.inventory \
            device.api device.secret
        application.query: application.store git.repository core.. reconciler.. device..
        application.query.history: application.query application.store git.repository core.. reconciler.. device..
        application.query.json: application.query application.query.history application.store core.. reconciler..
        application.query.preview: application.query application.command application.store git.repository \
            core.. reconciler..
        application.command: application.query application.query.history application.store git.repository \
            core.. reconciler.. device..
        daemon.log:
        daemon.loop: daemon.log
        daemon.http:
        daemon.run: daemon.log daemon.loop daemon.http
        daemon.kubernetes: daemon.log daemon.loop daemon.run device.api device.secret
        daemon.job: daemon.log daemon.loop application.command git.repository core.source core.state core.pipeline \
            reconciler.plan reconciler.state reconciler.health reconciler.pipeline
        daemon.web: daemon.log daemon.http application.query.. application.store git.repository core.source \
            core.state core.storage reconciler.plan reconciler.state reconciler.inventory device.api
        simulator.datastore:
        simulator.gnmi: simulator.datastore gnmiproto
        """);

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/configtranslator/benchmarks/"))
            .withImportOption(location -> !location.contains("/configtranslator/fixtures/"))
            .importPackages("dev.configtranslator");

    private static Map<String, List<String>> parseRows(String table) {
        return table.lines()
                .map(row ->
                        Splitter.on(CharMatcher.anyOf(": ")).omitEmptyStrings().splitToList(row))
                .collect(Collectors.toMap(List::getFirst, names -> names.subList(1, names.size())));
    }

    private static DescribedPredicate<JavaClass> resideInPackages(Stream<String> names) {
        return JavaClass.Predicates.resideInAnyPackage(
                names.map(name -> ROOT_PACKAGE + name).toArray(String[]::new));
    }

    static Set<String> listPackages() {
        return ALLOWED_PACKAGES.keySet();
    }

    @ParameterizedTest
    @MethodSource("listPackages")
    void packageDependsOnlyOnAllowedPackages(String packageName) {
        Stream<String> allowedNames =
                Stream.concat(Stream.of(packageName, "model.."), ALLOWED_PACKAGES.get(packageName).stream());

        noClasses()
                .that()
                .resideInAPackage(ROOT_PACKAGE + packageName)
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage(ROOT_PACKAGE + ".")
                        .and(DescribedPredicate.not(resideInPackages(allowedNames))))
                .check(CLASSES);
    }

    @Test
    void everyPackageOutsideCliHasRow() {
        classes()
                .should(ArchCondition.from(
                        resideInPackages(Stream.concat(Stream.of("cli.."), listPackages().stream()))))
                .check(CLASSES);
    }

    @Test
    void reconcilerUsesNeitherJgitNorGrpc() {
        noClasses()
                .that()
                .resideInAPackage(ROOT_PACKAGE + "reconciler..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.eclipse.jgit..", "io.grpc..")
                .check(CLASSES);
    }

    @Test
    void daemonAndCliReconcileOnlyThroughApplication() {
        noClasses()
                .that()
                .resideInAnyPackage(ROOT_PACKAGE + "daemon..", ROOT_PACKAGE + "cli..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ReconcilePipeline.class, OfflinePlanner.class, DeviceScheduler.class, StatusWriter.class)
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"core..", "reconciler.plan.."})
    void purePackagesUseNoGitNetworkFileSystemOrClock(String packagePattern) {
        noClasses()
                .that()
                .resideInAPackage(ROOT_PACKAGE + packagePattern)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.eclipse.jgit..",
                        "io.grpc..",
                        "java.net..",
                        "java.nio.file..",
                        "java.time..",
                        ROOT_PACKAGE + "git..")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .check(CLASSES);
    }

    /** A simulated device has its own clock, as a real one does. */
    @Test
    void onlyApplicationFactoryNamesSystemClock() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT_PACKAGE + "simulator..")
                .and()
                .doNotBelongToAnyOf(ApplicationFactory.class)
                .should()
                .accessTargetWhere(DescribedPredicate.describe(
                        "reads the system clock", access -> isSystemClock(access.getTarget())))
                .check(CLASSES);
    }

    private static boolean isSystemClock(AccessTarget target) {
        return (target.getOwner().getPackageName().equals("java.time")
                        && target.getName().matches("now|system.*"))
                || Set.of("currentTimeMillis", "nanoTime", "systemTicker").contains(target.getName());
    }

    @Test
    void onlyDriverAndSimulatorUseGrpc() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        ROOT_PACKAGE + "gnmi..", ROOT_PACKAGE + "gnmiproto..", ROOT_PACKAGE + "simulator..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.grpc..", ROOT_PACKAGE + "gnmiproto..")
                .check(CLASSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gnmi..", "device.platform.iosxr.."})
    void onlyApplicationFactoryNamesDriversAndPlatforms(String packagePattern) {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT_PACKAGE + packagePattern)
                .and()
                .doNotBelongToAnyOf(ApplicationFactory.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT_PACKAGE + packagePattern)
                .check(CLASSES);
    }

    @Test
    void simulatorSharesNoMergeCodeWithReconciler() {
        noClasses()
                .that()
                .resideInAPackage(ROOT_PACKAGE + "simulator..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOT_PACKAGE + "model.data..")
                .check(CLASSES);
    }

    @Test
    void noClassStartsSubprocess() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ProcessBuilder.class, Process.class)
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching(ROOT_PACKAGE + "(**)").should().beFreeOfCycles().check(CLASSES);
    }
}
