package dev.configtranslator.reconciler.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.configtranslator.device.platform.iosxr.IosXrProfile;
import dev.configtranslator.model.data.DataPath;
import dev.configtranslator.model.data.SchemaBinder;
import dev.configtranslator.model.document.YamlReader;
import dev.configtranslator.model.file.MemoryTree;
import dev.configtranslator.model.manifest.ConfigKey;
import dev.configtranslator.model.manifest.ConfigVersion;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.path.UnresolvedPath;
import dev.configtranslator.model.yang.LeafValue;
import dev.configtranslator.model.yang.Schema;
import dev.configtranslator.model.yang.YangFiles;
import dev.configtranslator.model.yang.YangParser;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Builds a {@link BoundConfig} over a small schema. A value is written as {@code port[name=a]/mtu: 9000}, which implies
 * its enclosing entries, and an entry as {@code port[name=a]}.
 */
public final class ConfigBuilder {
    private static final String MODULE = """
            module lab {
              namespace "urn:lab";
              prefix lab;
              container system {
                leaf banner { type string; }
                leaf contact { type string; }
                leaf password { type string; }
              }
              list port {
                key name;
                leaf name { type string; }
                leaf mtu { type uint16; default 1500; }
                leaf note { type string; }
                leaf class { type string; }
                choice addressing {
                  leaf address { type string; }
                  leaf unnumbered { type string; }
                }
              }
              list pseudowire-class {
                key name;
                leaf name { type string; }
                leaf mode { type string; }
              }
              list vrf {
                key name;
                leaf name { type string; }
                leaf create {
                  type empty;
                  description "Deletion of this object also causes deletion of all associated objects.";
                }
                leaf asn { type uint32; mandatory true; }
                leaf rd { type string; }
                leaf note { type string; }
              }
              list rule {
                key name;
                ordered-by user;
                leaf name { type string; }
                leaf note { type string; }
              }
            }
            """;
    private static final Schema SCHEMA = YangParser.parse(
            YangFiles.fromTree(new MemoryTree(Map.of("lab.yang", MODULE.getBytes(UTF_8))), ""), new IosXrProfile());

    private final String name;
    private final List<String> values;
    private int priority = 100;
    private boolean orphan;
    private boolean revertive = true;
    private boolean overwrite;
    private Set<String> exclusiveLists = Set.of();

    private ConfigBuilder(String name, List<String> values) {
        this.name = name;
        this.values = values;
    }

    /** Starts the only Config of the service {@code name}. */
    public static ConfigBuilder createConfig(String name, String... values) {
        return new ConfigBuilder(name, List.of(values));
    }

    ConfigBuilder withPriority(int newPriority) {
        priority = newPriority;
        return this;
    }

    ConfigBuilder withOrphanPolicy() {
        orphan = true;
        return this;
    }

    ConfigBuilder withoutRepair() {
        revertive = false;
        return this;
    }

    ConfigBuilder withOverwrite() {
        overwrite = true;
        return this;
    }

    ConfigBuilder withExclusivePorts() {
        exclusiveLists = Set.of("port");
        return this;
    }

    /** The version changes with the values and the rules, as the hash of a manifest does. */
    public BoundConfig build() {
        var rules = new BoundConfig.Rules(priority, orphan, revertive, overwrite, exclusiveLists, Map.of());
        return new BoundConfig(
                toKey(name),
                ConfigVersion.ofBlob(MemoryTree.computeHash((values + " " + rules).getBytes(UTF_8))),
                ResourceId.ofConfig(name),
                rules,
                bindValues(new SchemaBinder(SCHEMA), values),
                List.of());
    }

    public static ConfigKey toKey(String name) {
        return new ConfigKey("services/" + name);
    }

    /** Binds {@code values} as a device reports them. */
    public static Map<DataPath, LeafValue> parseValues(String... values) {
        return bindValues(SchemaBinder.forDeviceResponses(SCHEMA), List.of(values));
    }

    /** Returns the path of {@code value}, without its enclosing entries. */
    public static DataPath parsePath(String value) {
        return Iterables.getLast(parseValues(value).keySet());
    }

    private static Map<DataPath, LeafValue> bindValues(SchemaBinder binder, List<String> values) {
        for (String value : values) {
            List<String> parts = Splitter.on(": ").limit(2).splitToList(value.contains(": ") ? value : value + ": {}");
            binder.addItem(
                    UnresolvedPath.parse("/" + parts.getFirst()),
                    YamlReader.read("value: " + parts.getLast())
                            .getFirst()
                            .asMapping("the value")
                            .getRequired("value"));
        }
        assertThat(binder.getErrors()).as("schema violations in %s", values).isEmpty();
        return binder.getValuesByPath();
    }

    @Override
    public String toString() {
        return name + " " + values + " priority " + priority + " exclusive " + exclusiveLists;
    }
}
