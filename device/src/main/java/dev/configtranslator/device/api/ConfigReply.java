package dev.configtranslator.device.api;

/**
 * The result of a {@link ConfigQuery}.
 *
 * @param hasEmptyResponse whether the device returned no data for a path without reporting it as absent
 */
public record ConfigReply(RunningConfig running, boolean hasEmptyResponse) {}
