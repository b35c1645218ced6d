package dev.configtranslator.device.platform;

/** The target of an inferred reference: the entry with the key {@code value} in a list of the kind {@code listKind}. */
public record ReferenceKey(String listKind, String value) {}
