package dev.configtranslator.model.error;

import dev.configtranslator.model.format.StoredEnum;

/** The stable category of an error or status. Unlike a message, it is never reworded. */
public enum ReasonCode implements StoredEnum {
    UNCLASSIFIED("unclassified"),
    INVALID_VALUE("invalid_value"),
    MISSING_FIELD("missing_field"),
    UNKNOWN_FIELD("unknown_field"),
    INVALID_YAML("invalid_yaml"),
    INVALID_INTERFACE("invalid_interface"),
    INVALID_PREFIX("invalid_prefix"),
    INVALID_PATH("invalid_path"),
    INVALID_HEALTH_CHECK("invalid_health_check"),
    INVALID_NAME("invalid_name"),
    AMBIGUOUS_CONDITION("ambiguous_condition"),
    MISSING_VARIABLE("missing_variable"),
    MISSING_FILE("missing_file"),
    MISSING_NODE_FIELD("missing_node_field"),
    UNKNOWN_NODE("unknown_node"),
    UNKNOWN_ZONE("unknown_zone"),
    UNKNOWN_KIND("unknown_kind"),
    UNKNOWN_RESOURCE("unknown_resource"),
    INVALID_DEPENDENCY("invalid_dependency"),
    DUPLICATE_RESOURCE("duplicate_resource"),
    EMPTY_FILE("empty_file"),
    IGNORED_FILE("ignored_file"),
    EMPTY_OUTPUT("empty_output"),
    MISSING_TRANSLATOR("missing_translator"),
    SCHEMA_VIOLATION("schema_violation"),
    POLICY_VIOLATION("policy_violation"),
    INVALID_YANG_MODULE("invalid_yang_module"),
    UNKNOWN_YANG_NODE("unknown_yang_node"),
    INVALID_YANG_VALUE("invalid_yang_value"),
    YANG_VIOLATION("yang_violation"),
    CLAIM_CONFLICT("claim_conflict"),
    MANIFEST_CONFLICT("manifest_conflict"),
    UNKNOWN_POOL("unknown_pool"),
    POOL_EXHAUSTED("pool_exhausted"),
    DEPENDENCY_CYCLE("dependency_cycle"),
    REMOVAL_DEFERRED("removal_deferred"),
    IN_USE("in_use"),
    MASS_DELETE("mass_delete"),
    INVALID_CONFIG("invalid_config"),
    REJECTED("rejected"),
    CONFIG_CONFLICT("config_conflict"),
    UNMANAGED_CONFLICT("unmanaged_conflict"),
    AWAITING_SUCCESSOR("awaiting_successor"),
    OUT_OF_ORDER("out_of_order"),
    DRIFT("drift"),
    MISSING_ON_DEVICE("missing_on_device"),
    REPEATED_DRIFT("repeated_drift"),
    PAUSED("paused"),
    RELEASED("released");

    private final String storedName;

    ReasonCode(String storedName) {
        this.storedName = storedName;
    }

    @Override
    public String getStoredName() {
        return storedName;
    }
}
