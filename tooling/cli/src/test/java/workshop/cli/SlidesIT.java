package workshop.cli;

import static java.util.function.Predicate.not;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import workshop.checks.course.Course;
import workshop.dashboard.Browser;
import workshop.workspace.StateFiles;

/** {@code ./workshop guide} in Chromium, which can reach nothing but loopback. */
@Tag("maintainers")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SlidesIT {
  /** Returns a line for each slide with a fault. It measures the text itself, not its boxes. */
  private static final String FAULTS =
      """
      const faults = [];
      const count = Number(document.getElementById("number").textContent.split(" / ")[1]);
      const words = (node) => node.textContent.replace(/\\s/g, "").length;
      let shown = 0;
      for (let number = 1; number <= count; number++) {
        const slide = document.querySelector(".slide");
        const range = document.createRange();
        range.selectNodeContents(slide);
        const { right, bottom } = range.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(slide).fontSize);
        if (right > 1280 || bottom > 680) faults.push(`${number} overflows`);
        if (size < 21) faults.push(`${number} has a font of ${size} px`);
        for (const svg of slide.querySelectorAll("figure > svg")) {
          const scale = svg.getScreenCTM().a;
          if (scale < 0.75) faults.push(`${number} has a diagram at a scale of ${scale}`);
        }
        shown += words(slide);
        if (number < count) dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      }
      dispatchEvent(new KeyboardEvent("keydown", { key: "s" }));
      if (shown < words(document.querySelector("article"))) faults.push("some text is on no slide");
      if (document.querySelector("pre.mermaid")) faults.push("a diagram is not drawn");
      return faults;
      """;

  private Checkout checkout;
  private OpenTerminal guide;
  private Browser browser;
  private String url;

  @BeforeAll
  void serve() {
    checkout = Checkout.temporary();
    guide = new OpenTerminal(checkout.command("guide", "--port", "0"));
    browser = Browser.chromium();
    browser.resize(1280, 720);
    url = guide.awaitOutput("http://127\\S+/");
  }

  @AfterAll
  void stop() {
    try (Checkout _ = checkout;
        OpenTerminal _ = guide) {
      browser.close();
    }
  }

  /** With -Dpictures, each slide is kept in target, to be looked at. */
  @Test
  void everySlideFitsAProjector() throws IOException {
    List<String> faults = new ArrayList<>();
    for (String page : presentedPages()) {
      open(page + "#slide-1");
      if (System.getProperty("pictures") != null) {
        photographEachSlide(page);
      }
      ((List<?>) browser.driver.executeScript(FAULTS)).forEach(it -> faults.add(page + ": " + it));
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void everyLinkIsServedAndNothingPrivate() throws Exception {
    Set<String> seen = new HashSet<>(Set.of("/README.md"));
    Deque<String> pages = new ArrayDeque<>(seen);
    while (!pages.isEmpty()) {
      String page = pages.remove();
      HttpResponse<String> answer = guide.get(page);
      assertThat(answer.statusCode()).as(page).isEqualTo(200);
      if (page.endsWith(".md")) {
        Pattern.compile("(?:href|src)=\"([^\":#]+)[\"#]")
            .matcher(answer.body())
            .results()
            .map(link -> URI.create(page).resolve(link.group(1)).toString())
            .filter(seen::add)
            .forEach(pages::add);
      }
    }
    assertThat(seen).hasSizeGreaterThan(90);
    StateFiles.write(checkout.root().resolve("docs/classroom.properties"), "password=x");
    for (String path :
        List.of(
            "/docs/classroom.properties",
            "/.gitignore",
            "/docs/%2e%2e/%2e%2e/x",
            "/-/../pom.xml")) {
      assertThat(guide.get(path).statusCode()).as(path).isEqualTo(404);
    }
  }

  @Test
  void codeIsHighlightedACommandIsCopiedAndMarkupStaysText() {
    StateFiles.write(
        checkout.root().resolve("docs/ours.md"),
        """
        # Ours <script>document.title = 1</script>

        <img src=x onerror="alert(1)">

        ```java
        return "text";
        ```

        ```console
        $ ./kafka-exec.sh "kafka-topics \\
            --list"
        orders
        ```
        """);
    open("docs/ours.md");
    assertThat(browser.text("article")).contains("<script>", "<img src=x");
    assertThat(browser.text(".hljs-keyword")).isEqualTo("return");
    browser.find(".command button").click();
    browser.awaitText(".command button", "Copied");
    browser.driver.executeScript("document.body.append(document.createElement('textarea'))");
    browser.find("textarea").sendKeys(Keys.chord(Keys.CONTROL, "v"));
    assertThat(browser.find("textarea").getDomProperty("value"))
        .isEqualTo("./kafka-exec.sh \"kafka-topics \\\n    --list\"");
  }

  @Test
  void anAnswerWaitsForItsKeyAndTheNotesFollowInASecondWindow() {
    open("docs/guide/1-1-what-kafka-is.md");
    press("s", Keys.END);
    while (browser.count(".answer") == 0) {
      press(Keys.ARROW_LEFT);
    }
    assertThat(browser.find(".answer").isDisplayed()).isFalse();
    press("a");
    assertThat(browser.find(".answer").isDisplayed()).isTrue();
    assertThat(browser.text("main")).doesNotContain("The point.");

    String slides = browser.driver.getWindowHandle();
    press("n");
    String notes =
        await()
            .until(
                () ->
                    browser.driver.getWindowHandles().stream()
                        .filter(not(slides::equals))
                        .findFirst(),
                Optional::isPresent)
            .orElseThrow();
    browser.driver.switchTo().window(notes);
    browser.awaitText("aside", "1. Getting started", "The point.");
    press(Keys.END, Keys.ARROW_RIGHT);
    browser.awaitText(".slide", "1.2 ");
    browser.driver.close();
    browser.driver.switchTo().window(slides);
    browser.awaitText(".slide", "1.2 ");

    open("docs/labs/failover.md#slide-1");
    while (!browser.text(".slide").contains("Is a write accepted?")) {
      press(Keys.ARROW_RIGHT);
    }
    assertThat(browser.find(".slide").getText())
        .doesNotContain("NotEnoughReplicas", "Kafka rejects");
  }

  @Test
  void everyPresentedPageHasTeachingNotesAndEachExerciseFrom08ItsOwn() throws Exception {
    for (String page : presentedPages()) {
      String notes = guide.get("/" + page).body().replaceFirst("(?s).*<template", "");
      assertThat(notes).as(page).contains("The point.");
      if (page.matches("exercises/(0[89]|1\\d|2[0-3]).*")) {
        assertThat(notes)
            .as(page)
            .contains(">Exercise " + page.substring(10, 12), "Ask.", "usual mistake");
      }
    }
  }

  private List<String> presentedPages() {
    return CourseFiles.of(checkout.root(), Course.in(checkout.root())).included().stream()
        .filter(name -> name.matches("docs/(guide|labs)/.*\\.md|exercises/[0-2].*/README\\.md"))
        .filter(Pattern.compile(System.getProperty("pages", "")).asPredicate())
        .toList();
  }

  private void photographEachSlide(String page) {
    int count = Integer.parseInt(browser.text("#number").replaceFirst(".* ", ""));
    for (int number = 1; number <= count; number++) {
      press("a");
      browser.photograph("slide-%s-%02d".formatted(page.replaceAll("\\W", "-"), number));
      press(number < count ? Keys.ARROW_RIGHT : Keys.HOME);
    }
  }

  private void open(String page) {
    browser.driver.get(url + page);
    browser.find("html[data-ready]");
  }

  private void press(CharSequence... keys) {
    new Actions(browser.driver).sendKeys(keys).perform();
  }
}
