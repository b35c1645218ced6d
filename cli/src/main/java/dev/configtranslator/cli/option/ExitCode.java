package dev.configtranslator.cli.option;

/**
 * The process exit codes. They distinguish failures by what must be corrected: the input, the invocation or the
 * environment.
 */
public final class ExitCode {
    public static final int SUCCESS = 0;
    /** An input or a device failed, or a guard blocked a change. */
    public static final int FAILURE = 1;

    public static final int USAGE_ERROR = 2;
    public static final int ENVIRONMENT_ERROR = 3;

    private ExitCode() {}

    public static int of(boolean failed) {
        return failed ? FAILURE : SUCCESS;
    }
}
