package dev.configtranslator.cli;

import static dev.configtranslator.cli.EndToEndExtension.TUNNEL_FILE;
import static dev.configtranslator.fixtures.ResourceYaml.buildResourceYaml;
import static dev.configtranslator.fixtures.ResourceYaml.buildTunnelYaml;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;

@Tag("external")
@ExtendWith(EndToEndExtension.class)
class WebViewIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    private EndToEndFixture fixture;

    @Test
    void findsServiceEscapesMarkupAndShowsHealthChange() {
        fixture.devices.configureLoopbacks();
        fixture.git.addTunnels(60);
        fixture.git.writeFile(
                TUNNEL_FILE,
                buildTunnelYaml("acme", 200, 120, "edge01", "edge03").replace("desc1", "\"" + MARKUP + "\""));
        fixture.git.writeFile("services/" + MARKUP + ".yaml", "{");
        fixture.git.commitAndPushAs("Day shift", MARKUP);
        fixture.cli.environment.put("VIEW_TOKEN", "view-secret");
        try (var daemon = new CliProcess(fixture, "polling", "--reconcile", "--sweep-interval", "1s");
                var browser = new Browser(fixture.directory.resolve("profile"))) {
            daemon.waitUntil(() -> daemon.sendGet("/readyz").statusCode() == 200);
            browser.driver.get(daemon.getUrl("/").replace("//", "//noc:view-secret@"));
            browser.waitForText("#figures", "61\nUp");
            browser.clickLink("Next");
            browser.waitForText("#list", "51–62 of 62");
            browser.driver.findElement(By.id("search")).sendKeys("acm");
            browser.clickLink("acme");
            browser.waitForText("#graph", "highlighted: edge01, edge03");
            for (String page : List.of("Source", "Manifests", "History")) {
                browser.clickLink(page);
                browser.waitForText("#detail .current", page);
                browser.waitForText("#detail", MARKUP);
            }
            browser.driver.navigate().refresh();
            browser.waitForText("#detail", "Day shift");

            fixture.devices.getDevice("edge03").setPortFailed("GigabitEthernet0/0/0/2", true);
            browser.waitForText("#detail .heading", "Down");
            browser.clickLink("Overview");
            browser.clickLink("service-acme-edge03");
            browser.clickLink("Blame");
            browser.waitForText("#detail", MARKUP);
            browser.clickLink("Activity");
            browser.waitForText("#list", "services/" + MARKUP + ".yaml:1");

            assertThat(browser.executeScript("return document.querySelectorAll('main img').length"))
                    .isEqualTo(0L);
            assertThat(
                            browser.executeScript(
                                    "return [...new Set(performance.getEntriesByType('resource').map(r => new URL(r.name).origin))]"))
                    .isEqualTo(List.of(daemon.getUrl("")));
            assertThat(browser.getConsoleLog()).isEmpty();

            daemon.close();
            browser.waitForText("#banner", "may be out of date");
        }
    }

    @Test
    void collapsesZonesOfLargeFleetInitially() {
        IntStream.range(0, 100)
                .forEach(i -> fixture.git.writeFile(
                        "nodes/n" + i + ".yaml",
                        buildResourceYaml(
                                "Node",
                                "n" + i,
                                "zone: zone0, loopbackIP: 10.0.0." + i + ", connectIP: 127.0.1." + (i + 1))));
        fixture.git.deletePath("nodes/edge03.yaml");
        fixture.git.commitAndPush();
        fixture.cli.runSuccessfully("immediate");
        try (var daemon = new CliProcess(fixture, "polling");
                var browser = new Browser(fixture.directory.resolve("profile"))) {
            browser.driver.get(daemon.getUrl("/"));
            browser.waitForText("#graph", "Map with 0 routers drawn");
            browser.driver.findElement(By.id("graph")).click();
            browser.waitForText("#graph", "Map with 102 routers drawn");
            assertThat(browser.driver.getCurrentUrl()).endsWith("zones=zone0");
        }
    }

    @Test
    void showsReasonOfHaltedRolloutAndLinksToItsServices() {
        var ring = new RingTopology(fixture, 12, "");
        ring.breakPseudowires();
        fixture.git.commitAndPush();
        try (var daemon = new CliProcess(fixture, "polling", "--reconcile");
                var browser = new Browser(fixture.directory.resolve("profile"))) {
            browser.driver.get(daemon.getUrl("/"));
            browser.waitForText("#rollouts", "is halted in wave 1: t0 is no longer up");
            browser.clickLink("t10");
            browser.waitForText("#detail", "is halted in wave 1");
            daemon.waitUntil(() -> daemon.readMetric("config_translator_halted_rollouts") == 1);
        }
    }
}
