package dev.configtranslator.daemon.http;

import io.javalin.config.RoutesConfig;

/** Provides additional routes for the HTTP server. */
public interface RouteProvider {
    /** {@code loopback} is true if the server listens only on a loopback address. */
    void registerRoutes(RoutesConfig routes, boolean loopback);

    /** Called before each scrape of the metrics. */
    void beforeScrape();
}
