package dev.configtranslator.core.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import dev.configtranslator.core.pipeline.BatchLimits;
import dev.configtranslator.core.pipeline.SourceSnapshot;
import dev.configtranslator.core.pipeline.Translation;
import dev.configtranslator.core.pipeline.TranslationOptions;
import dev.configtranslator.core.pipeline.TranslationResult;
import dev.configtranslator.core.source.RepositoryLayout;
import dev.configtranslator.core.state.SourceCommit;
import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.device.platform.PlatformProfile;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.file.DirectoryTree;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.file.FileInfo;
import dev.configtranslator.model.file.FileTree;
import dev.configtranslator.model.manifest.MassDeleteThreshold;
import dev.configtranslator.model.progress.ProgressListener;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangParser;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An in-memory services repository, initialized with the starter files, and its output repository. */
public final class InMemoryRepositories {
    public static final String TUNNEL_TEMPLATE = "translators/l2tunnel/router.peb";

    public static final String RECORDS_TABLE = "translator-db/records";
    public static final String INDEX_TABLE = "translator-index/configurations/rows";
    public static final Map<String, String> STARTER_FILES = readStarterFiles();
    private static final Map<String, Schema> SCHEMA_CACHE = new ConcurrentHashMap<>();

    public final SortedMap<String, String> source = new TreeMap<>();
    public final SortedMap<String, String> output = new TreeMap<>();
    /** The number of output files that the last run read. */
    public final AtomicInteger outputReadCount = new AtomicInteger();

    public PlatformProfile platform = new IosXrProfile();
    public RepositoryLayout layout = RepositoryLayout.DEFAULT;
    public BatchLimits batchLimits = BatchLimits.createDefault(ProgressListener.NONE);
    public int maxDeletes = MassDeleteThreshold.DEFAULT_MAX;

    private final Map<String, String> blobs = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> lastSourceByInstance = new HashMap<>();
    private Map<String, String> committedSource = Map.of();
    private final PageCache pageCache = new PageCache();
    private int commitCount;

    public InMemoryRepositories() {
        source.putAll(STARTER_FILES);
    }

    private static Map<String, String> readStarterFiles() {
        var starter = new DirectoryTree(Path.of(System.getProperty("project.root"), "examples"));
        return starter.listFiles("").stream().collect(Collectors.toUnmodifiableMap(FileInfo::path, starter::readText));
    }

    public static String createTunnel(String name, int vlan, String firstDevice, String secondDevice) {
        return """
                apiVersion: config-translator.dev/v1alpha1
                kind: L2Tunnel
                metadata:
                  name: %s
                spec:
                  vlan: %d
                  pseudowire: 1%d
                  firstEndpoint: {deviceName: %s, interface: GigabitEthernet0/0/0/2}
                  secondEndpoint: {deviceName: %s, interface: GigabitEthernet0/0/0/3}
                """.formatted(name, vlan, vlan, firstDevice, secondDevice);
    }

    public static String createConfig(String name, String device, String description) {
        return """
                apiVersion: config.sdcio.dev/v1alpha1
                kind: Config
                metadata: {name: %s, labels: {config.sdcio.dev/targetName: %s}}
                spec:
                  priority: "10"
                  config:
                  - path: /interface-configurations/interface-configuration[active=act][interface-name=Loopback0]
                    value: {description: %s}
                """.formatted(name, device, description);
    }

    public static String createConfigSet(String name, String selector) {
        return createConfig(name, "x", "base")
                        .replace("kind: Config", "kind: ConfigSet")
                        .replace(", labels: {config.sdcio.dev/targetName: x}", "")
                + "  target: {targetSelector: " + selector + "}\n";
    }

    public void addTunnels(int count) {
        IntStream.rangeClosed(1, count)
                .forEach(i -> source.put("services/t" + i + ".yaml", createTunnel("t" + i, i, "edge01", "edge02")));
    }

    public void replaceInSource(String path, String oldText, String newText) {
        assertThat(source.get(path)).contains(oldText);
        source.put(path, source.get(path).replace(oldText, newText));
    }

    public TranslationResult runTranslation() {
        return runTranslation(false, true, 0);
    }

    /**
     * Commits the source if it changed, and translates it. If {@code hasChangedPaths} is false, the translator gets no
     * list of changed paths, as if the last translated commit were unreachable.
     */
    public TranslationResult runTranslation(boolean full, boolean hasChangedPaths, int allowedDeletes) {
        commitCount += committedSource.equals(source) ? 0 : 1;
        committedSource = Map.copyOf(source);
        Map<String, String> lastSource = lastSourceByInstance.put(layout.stateDirectory(), committedSource);
        var difference = Maps.difference(lastSource == null ? Map.of() : lastSource, committedSource);
        List<String> changedPaths = Stream.of(
                        difference.entriesOnlyOnLeft(), difference.entriesOnlyOnRight(), difference.entriesDiffering())
                .flatMap(files -> files.keySet().stream())
                .toList();
        outputReadCount.set(0);
        var edits = new FileEdits(
                new TextTree(new TreeMap<>(output), outputReadCount),
                this::storeBlob,
                hash -> blobs.get(hash).getBytes(UTF_8));

        TranslationResult result = Translation.run(
                new SourceSnapshot(
                        getSourceTree(),
                        new SourceCommit("c" + commitCount, "2027-01-02T00:00:00Z"),
                        "main",
                        hasChangedPaths ? changedPaths : null,
                        Map.of()),
                edits,
                createOptions(full, allowedDeletes));
        edits.getChanges()
                .forEach((path, hash) ->
                        output.compute(path, (_, _) -> hash.map(blobs::get).orElse(null)));
        return result;
    }

    public TranslationOptions createOptions(boolean full, int allowedDeletes) {
        return new TranslationOptions(
                platform,
                layout,
                full,
                maxDeletes,
                allowedDeletes,
                null,
                yang -> SCHEMA_CACHE.computeIfAbsent(
                        yang.computeFingerprint(), _ -> YangParser.parse(yang, new IosXrProfile())),
                batchLimits,
                pageCache);
    }

    public FileTree getSourceTree() {
        return new TextTree(source, new AtomicInteger());
    }

    public SortedMap<String, String> getManifests() {
        var manifests = new TreeMap<String, String>();
        output.subMap("configurations/", "configurations0")
                .forEach((path, text) -> manifests.put(path.substring("configurations/".length()), text));
        return manifests;
    }

    /**
     * Formats each finding as in "FAILED services/a.yaml:3 the message", with the prefix "old " if an earlier commit
     * introduced it.
     */
    public static List<String> formatProblems(TranslationResult result) {
        return result.problems().stream()
                .flatMap(problem -> problem.findings().stream()
                        .map(finding -> (result.isNewProblem(problem) ? "" : "old ") + problem.kind() + " "
                                + problem.file() + ":" + finding.line() + " " + finding.message()))
                .toList();
    }

    /** Returns each line of each output file under {@code directory}, prefixed with the file's path. */
    public Set<String> getOutputLines(String directory) {
        return output.entrySet().stream()
                .filter(file -> file.getKey().startsWith(directory))
                .flatMap(file -> file.getValue().lines().map(line -> file.getKey() + ": " + line))
                .collect(Collectors.toSet());
    }

    public SortedMap<String, String> readTableRows(String table) {
        return new LsmTable(new FileEdits(new TextTree(output, new AtomicInteger()), this::storeBlob), table, pageCache)
                .scan("");
    }

    private String storeBlob(byte[] content) {
        var text = new String(content, UTF_8);
        String hash = TextTree.computeHash(text);
        blobs.put(hash, text);
        return hash;
    }
}
