package workshop.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import workshop.workspace.Workspace;

/** Headless Chromium from PATH. Nothing is downloaded. */
final class Browser implements AutoCloseable {
  final ChromeDriver driver;

  /** The maintainers' profile requires a browser. Elsewhere the tests are skipped without one. */
  Browser() {
    // GitHub's runners have both, and only Chrome may use its sandbox there.
    Optional<File> chromium = onPath("google-chrome", "chromium", "chromium-browser");
    Optional<File> chromedriver = onPath("chromedriver");
    if (chromium.isEmpty() || chromedriver.isEmpty()) {
      String missing = "chromium and chromedriver are not both on PATH.";
      assertThat(System.getProperty("workshop.skippedTags", "")).as(missing).isNotEmpty();
      System.out.println("Skipped the dashboard's browser tests: " + missing);
      abort(missing);
    }
    ChromeOptions options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars");
    options.addArguments(
        "--disable-background-networking", "--disable-component-update", "--disable-sync");
    options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build(),
            options);
    resize(1440, 810);
  }

  void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  WebElement find(String selector) {
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(40))
        .until(() -> count(selector) > 0);
    return driver.findElement(By.cssSelector(selector));
  }

  int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  String text(String selector) {
    return (String)
        driver.executeScript(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector);
  }

  void awaitText(String selector, String... parts) {
    await()
        .pollDelay(Duration.ZERO)
        .atMost(Duration.ofSeconds(40))
        .untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  /** With -Dpictures, the README's goes into docs/pictures. All are kept in target. */
  void photograph(String name) {
    String folder =
        name.equals("dashboard") && System.getProperty("pictures") != null
            ? "docs/pictures"
            : "target";
    try {
      Files.write(
          Workspace.current().root().resolve(folder).resolve(name + ".png"),
          driver.getScreenshotAs(OutputType.BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Optional<File> onPath(String... names) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
        .filter(File::canExecute)
        .findFirst();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
