package dev.configtranslator.device.platform;

/**
 * How far a single read of the configuration can be trusted.
 *
 * @param maxRetries how often a read that may be partial is repeated; 0 if the platform's reads are always complete
 */
public record ReadPolicy(int maxRetries) {}
