package dev.configtranslator.device.platform;

import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.manifest.DiscoveryRule;
import dev.configtranslator.model.manifest.PlatformId;
import java.util.List;

/** The available platforms. */
public record PlatformRegistry(List<PlatformProfile> profiles) {
    /** Throws {@link InputException} if no profile has {@code id}. */
    public PlatformProfile getProfile(PlatformId id) {
        return profiles.stream()
                .filter(profile -> profile.getId().equals(id))
                .findFirst()
                .orElseThrow(() -> new InputException("unknown platform " + MessageFormatter.quoteText(id.name())
                        + " in the annotation " + DiscoveryRule.PLATFORM_ANNOTATION + "; the platforms are "
                        + MessageFormatter.formatTruncatedList(profiles.stream()
                                .map(profile -> profile.getId().name())
                                .toList())));
    }
}
