package dev.configtranslator.cli.print;

import dev.configtranslator.application.query.BlameQuery;
import dev.configtranslator.cli.option.CommandContext;
import dev.configtranslator.model.error.MessageFormatter;
import dev.configtranslator.model.yang.LeafValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** Prints the owner of each leaf, grouped by the entry that contains the leaf. */
public record BlamePrinter(CommandContext context) {
    public void printText(List<BlameQuery.Leaf> leaves) {
        var styles = new AnsiStyles(context.colorEnabled());
        leaves.stream()
                .collect(Collectors.groupingBy(
                        leaf -> leaf.path().getEnclosingInstance(), LinkedHashMap::new, Collectors.toList()))
                .forEach((parentPath, childLeaves) -> {
                    String prefix = parentPath.isRoot() ? "" : parentPath.toString();
                    context.out().println(styles.formatBold(MessageFormatter.toSingleLine(parentPath.toString())));
                    for (BlameQuery.Leaf leaf : childLeaves) {
                        LeafValue actualValue = leaf.actual();
                        String name = leaf.path().toString().substring(prefix.length() + 1);
                        context.out()
                                .println("  "
                                        + MessageFormatter.toSingleLine(name
                                                + (actualValue == null ? " (missing)" : " = " + actualValue.toJson()))
                                        + "  "
                                        + styles.formatFaint(MessageFormatter.toSingleLine(formatOwnership(leaf))));
                        leaf.filterOtherClaims(false)
                                .forEach(claim -> context.out()
                                        .println("    "
                                                + MessageFormatter.toSingleLine("overrides "
                                                        + claim.value().toJson() + " of " + formatClaimSource(claim))));
                    }
                });
    }

    private static String formatOwnership(BlameQuery.Leaf leaf) {
        BlameQuery.Claim owner = leaf.owner();
        if (owner == null) {
            return leaf.owned() && leaf.actual() != null ? "owned, retained" : "unmanaged";
        }
        List<String> sharingServices = leaf.filterOtherClaims(true)
                .map(claim -> claim.service().toString())
                .toList();
        return formatClaimSource(owner)
                + (sharingServices.isEmpty()
                        ? ""
                        : ", shared with " + MessageFormatter.formatTruncatedList(sharingServices))
                + (owner.value().equals(leaf.actual())
                        ? ""
                        : ", desired value " + owner.value().toJson())
                + (leaf.owned() ? "" : "; unmanaged, so it is not deleted")
                + (leaf.replacedValue() == null ? "" : "; replaced " + leaf.replacedValue());
    }

    private static String formatClaimSource(BlameQuery.Claim claim) {
        return claim.service() + " (" + (claim.file() == null ? claim.config() : claim.file()) + ", priority "
                + claim.priority() + ")";
    }
}
