package dev.configtranslator.model.manifest;

/** The threshold above which removals require confirmation. The translator and the reconciler both use it. */
public final class MassDeleteThreshold {
    public static final int DEFAULT_MAX = 25;
    /** Up to this many services are exempt from the more-than-half rule, so that the last services can be deleted. */
    public static final int MAJORITY_EXEMPT_COUNT = 5;

    private MassDeleteThreshold() {}

    public static boolean isExceeded(int serviceCount, int maxDeletes, boolean moreThanHalf) {
        return serviceCount > maxDeletes || (serviceCount > MAJORITY_EXEMPT_COUNT && moreThanHalf);
    }
}
