package dev.configtranslator.daemon.web;

import io.javalin.http.HttpStatus;

/** An API error response. {@code code} is a stable identifier for clients. */
final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final HttpStatus status;
    final String code;

    ApiException(HttpStatus status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    static ApiException createNotFound(String description) {
        return new ApiException(HttpStatus.NOT_FOUND, "not_found", "there is no " + description);
    }
}
