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
import java.util.List;
import java.util.Optional;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.bidi.browsingcontext.BrowsingContext;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.remote.RemoteWebDriver;
import workshop.workspace.Workspace;

/** A headless browser from PATH. Nothing is downloaded. */
public final class Browser implements AutoCloseable {
  static final ConditionFactory SOON =
      await().pollDelay(Duration.ZERO).atMost(Duration.ofSeconds(40));

  public final RemoteWebDriver driver;

  private Browser(RemoteWebDriver driver) {
    this.driver = driver;
    resize(1440, 810);
  }

  public static Browser chromium() {
    // GitHub's runners have both, and only Chrome may use its sandbox there.
    ChromeOptions options =
        new ChromeOptions().setBinary(required("google-chrome", "chromium", "chromium-browser"));
    options.addArguments(
        "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--hide-scrollbars");
    options.addArguments(
        "--disable-background-networking", "--disable-component-update", "--disable-sync");
    options.addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    var service = new ChromeDriverService.Builder().usingDriverExecutable(required("chromedriver"));
    return new Browser(new ChromeDriver(service.build(), options.enableBiDi()));
  }

  static Browser firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(required("firefox-esr", "firefox").toPath())
            .addArguments("-headless")
            .addPreference("network.dns.disabled", true)
            .addPreference("network.proxy.type", 0);
    var service = new GeckoDriverService.Builder().usingDriverExecutable(required("geckodriver"));
    return new Browser(new FirefoxDriver(service.build(), options.enableBiDi()));
  }

  public void resize(int width, int height) {
    new BrowsingContext(driver, driver.getWindowHandle()).setViewport(width, height);
  }

  public WebElement find(String selector) {
    SOON.alias(selector).until(() -> count(selector) > 0);
    return driver.findElement(By.cssSelector(selector));
  }

  public int count(String selector) {
    return driver.findElements(By.cssSelector(selector)).size();
  }

  public void choose(String select, String value) {
    find(select + " option[value='" + value + "']").click();
  }

  public String text(String selector) {
    return texts(selector).stream().findFirst().orElse("");
  }

  /** All at one moment, as the page changes between two calls. */
  public List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(it => it.textContent)";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }

  public void awaitText(String selector, String... parts) {
    SOON.untilAsserted(() -> assertThat(text(selector)).contains(parts));
  }

  void awaitTexts(String selector, String... whole) {
    SOON.untilAsserted(() -> assertThat(texts(selector)).containsExactly(whole));
  }

  /** With -Dpictures, the README's goes into docs/pictures. All are kept in target. */
  public void photograph(String name) {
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

  /** The maintainers' profile requires it. Elsewhere the tests are skipped without it. */
  private static File required(String... names) {
    Optional<File> found =
        Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
            .filter(File::canExecute)
            .findFirst();
    if (found.isEmpty()) {
      String missing = String.join(" or ", names) + " is not on PATH.";
      assertThat(System.getProperty("workshop.skippedTags", "")).as(missing).isNotEmpty();
      System.out.println("Skipped the tests in a browser: " + missing);
      abort(missing);
    }
    return found.orElseThrow();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
