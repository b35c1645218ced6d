package dev.configtranslator.cli;

import com.google.common.base.Splitter;
import dev.configtranslator.fixtures.Polling;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium that resolves no host other than 127.0.0.1. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser(Path profileDirectory) {
        var options = new ChromeOptions()
                .setBinary(getExecutable("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1600,900",
                        "--user-data-dir=" + profileDirectory,
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(getExecutable("chromedriver"))
                        .build(),
                options);
    }

    private static File getExecutable(String program) {
        return Splitter.on(File.pathSeparator)
                .splitToStream(System.getenv("PATH"))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(program + " is not on the PATH"));
    }

    Object executeScript(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /**
     * Returns the text of the element that matches {@code selector}, followed by its ARIA label, which is the only text
     * that a canvas has.
     */
    String getText(String selector) {
        return String.valueOf(executeScript(
                "const e = document.querySelector(arguments[0]); return e && e.innerText + (e.ariaLabel ?? '')",
                selector));
    }

    void waitForText(String selector, String expected) {
        Polling.waitUntil(
                () -> selector + " shows " + getText(selector),
                () -> getText(selector).contains(expected));
    }

    void clickLink(String linkText) {
        Polling.waitUntil(() -> "there is no link " + linkText, () -> {
            try {
                driver.findElement(By.partialLinkText(linkText)).click();
                return true;
            } catch (org.openqa.selenium.NoSuchElementException | StaleElementReferenceException _) {
                return false;
            }
        });
    }

    List<LogEntry> getConsoleLog() {
        return driver.manage().logs().get(LogType.BROWSER).getAll();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
