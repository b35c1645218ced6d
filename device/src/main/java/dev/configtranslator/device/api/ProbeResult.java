package dev.configtranslator.device.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A driver's checks of one device.
 *
 * @param moduleRevisions the revision of each YANG module that the device supports; empty if the connection failed
 */
public record ProbeResult(List<ProbeCheck> checks, Optional<Map<String, String>> moduleRevisions) {}
