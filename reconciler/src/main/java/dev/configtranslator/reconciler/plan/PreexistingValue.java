package dev.configtranslator.reconciler.plan;

/**
 * An unmanaged value that was on the device at a path that a Config covers.
 *
 * @param value the value as RFC 7951 JSON
 * @param replaced whether the reconciler overwrote the value, and so must restore it on removal
 */
public record PreexistingValue(String value, boolean replaced) {}
