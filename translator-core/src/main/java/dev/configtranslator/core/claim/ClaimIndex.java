package dev.configtranslator.core.claim;

import dev.configtranslator.core.storage.LsmTable;
import dev.configtranslator.core.storage.PageCache;
import dev.configtranslator.model.error.InputException;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.file.FileEdits;
import dev.configtranslator.model.manifest.Finding;
import dev.configtranslator.model.manifest.ResourceId;
import dev.configtranslator.model.manifest.StateFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Maps claims to their holders. Every claim that can conflict with a given one is at one of a few computable keys or
 * under its key prefix, so a lookup needs no full scan.
 */
public record ClaimIndex(LsmTable table) {
    private static final String CLAIM_PREFIX = "claim ";
    private static final String RESERVED_BANDWIDTH_PREFIX = "booked ";

    /** A claim and its holder. */
    public record ClaimEntry(ResourceId holder, Claim claim) {
        public String getKey() {
            return ClaimIndex.toKey(holder, claim);
        }

        /** Returns the error for the conflict of {@code requestedClaim} with this entry. */
        public Finding describeConflict(Claim requestedClaim) {
            return new Finding(
                    0,
                    requestedClaim + (requestedClaim.equals(claim) ? " is" : " collides with " + claim + ", which is")
                            + " held by " + holder,
                    requestedClaim.toConflictReason().withKeys(holder));
        }
    }

    /** Returns an empty index that is never stored. */
    public static ClaimIndex createInMemory() {
        return new ClaimIndex(LsmTable.createTemporary(FileEdits.createDiscarding(), new PageCache()));
    }

    /**
     * Returns the index key of {@code claim}. The key of a bandwidth claim has {@code holder} instead of the amount, so
     * it is stable when the amount changes.
     */
    public static String toKey(ResourceId holder, Claim claim) {
        return switch (claim) {
            case Claim.Bandwidth bandwidth -> bandwidth.port().serialize() + " share " + holder.text();
            case Claim.Id id ->
                id.findPrefix()
                        .map(prefix -> toIpKey(id.name(), prefix.toBitString()) + " " + id.device())
                        .orElseGet(id::serialize);
            default -> claim.serialize();
        };
    }

    private static String toIpKey(String name, String bits) {
        return "ip " + name + " " + bits;
    }

    /** Lazily returns the entries that conflict with {@code claim}, including those of its own holder. */
    public Stream<ClaimEntry> findConflicts(Claim claim) {
        return switch (claim) {
            case Claim.Port port ->
                Stream.concat(findByKeys(Stream.of(port.serialize())), findByKeyPrefix(port.serialize() + " "));
            case Claim.Vlan vlan ->
                findByKeys(Stream.of(vlan.serialize(), vlan.port().serialize()));
            case Claim.Bandwidth bandwidth ->
                findByKeys(Stream.of(bandwidth.port().serialize()));
            case Claim.Id id ->
                id.findPrefix()
                        .map(prefix -> findOverlappingPrefixes(id, prefix.toBitString()))
                        .orElseGet(() -> findOnDevice("id " + id.name() + " " + id.value(), id.device()));
        };
    }

    private Stream<ClaimEntry> findOverlappingPrefixes(Claim.Id id, String bits) {
        Stream<ClaimEntry> enclosingEntries = IntStream.range(0, bits.length())
                .boxed()
                .flatMap(removedBitCount -> findOnDevice(
                        toIpKey(id.name(), bits.substring(0, bits.length() - removedBitCount)), id.device()));
        Stream<ClaimEntry> enclosedEntries = Stream.of("0", "1")
                .flatMap(bit -> findByKeyPrefix(toIpKey(id.name(), bits + bit)))
                .filter(entry -> scopesOverlap(id.device(), entry.claim().device()));
        return Stream.concat(enclosingEntries, enclosedEntries);
    }

    private static boolean scopesOverlap(String device, String otherDevice) {
        return device.equals(otherDevice) || device.equals(Claim.ALL_DEVICES) || otherDevice.equals(Claim.ALL_DEVICES);
    }

    private Stream<ClaimEntry> findOnDevice(String valueKey, String device) {
        return device.equals(Claim.ALL_DEVICES)
                ? findByKeyPrefix(valueKey + " ")
                : findByKeys(Stream.of(valueKey + " " + device, valueKey + " " + Claim.ALL_DEVICES));
    }

    public Stream<ClaimEntry> findBandwidthClaims(Claim.Port port) {
        return findByKeyPrefix(port.serialize() + " share ");
    }

    /** Returns the sum of the bandwidth claims on {@code port}, in Mbit/s. */
    public long getReservedBandwidth(Claim.Port port) {
        return Long.parseLong(Objects.requireNonNullElse(table.get(RESERVED_BANDWIDTH_PREFIX + port.serialize()), "0"));
    }

    public void add(ResourceId holder, Claim claim) {
        if (claim instanceof Claim.Bandwidth) {
            remove(holder, claim);
        }
        String key = toKey(holder, claim);
        table.put(CLAIM_PREFIX + key, holder.text() + (key.equals(claim.serialize()) ? "" : " " + claim.serialize()));
        updateReservedBandwidth(claim, 1);
    }

    public void remove(ResourceId holder, Claim claim) {
        findEntry(holder, claim).ifPresent(entry -> {
            table.remove(CLAIM_PREFIX + entry.getKey());
            updateReservedBandwidth(entry.claim(), -1);
        });
    }

    public boolean isHeldBy(ResourceId holder, Claim claim) {
        return findEntry(holder, claim).isPresent();
    }

    private Optional<ClaimEntry> findEntry(ResourceId holder, Claim claim) {
        String key = toKey(holder, claim);
        return Optional.ofNullable(table.get(CLAIM_PREFIX + key))
                .map(row -> parseEntry(key, row))
                .filter(entry -> entry.holder().equals(holder));
    }

    private void updateReservedBandwidth(Claim claim, int sign) {
        if (claim instanceof Claim.Bandwidth(Claim.Port port, long amount)) {
            long total = getReservedBandwidth(port) + sign * amount;
            if (total == 0) {
                table.remove(RESERVED_BANDWIDTH_PREFIX + port.serialize());
            } else {
                table.put(RESERVED_BANDWIDTH_PREFIX + port.serialize(), Long.toString(total));
            }
        }
    }

    private Stream<ClaimEntry> findByKeys(Stream<String> keys) {
        return keys.mapMulti((key, consumer) -> {
            String row = table.get(CLAIM_PREFIX + key);
            if (row != null) {
                consumer.accept(parseEntry(key, row));
            }
        });
    }

    private Stream<ClaimEntry> findByKeyPrefix(String keyPrefix) {
        return table.stream(CLAIM_PREFIX + keyPrefix).map(row -> parseEntry(keyPrefix + row.getKey(), row.getValue()));
    }

    private static ClaimEntry parseEntry(String key, String row) {
        int spaceIndex = row.indexOf(' ');
        try {
            return new ClaimEntry(
                    new ResourceId(spaceIndex < 0 ? row : row.substring(0, spaceIndex)),
                    Claim.parse(spaceIndex < 0 ? key : row.substring(spaceIndex + 1)));
        } catch (InputException e) {
            throw StateFormat.createCorruptionError(
                    "the row " + MessageFormatter.quoteText(CLAIM_PREFIX + key), e.getMessage());
        }
    }
}
