package workshop.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.catalogue.Entry;
import workshop.cli.ClassroomNetwork.Machine;
import workshop.dashboard.Browser;
import workshop.support.Port;
import workshop.workspace.StateFiles;

/** A class of two, each in the guided mode on a machine of its own, and the page in Chromium. */
@Tag("maintainers")
class RoomIT {
  private static final int PORT = 8090;
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String NOT_CLOSED = "delivers what is still queued when it is stopped";

  @AutoClose private final Checkout instructor = Checkout.temporary();
  @AutoClose private final Checkout ada = Checkout.temporary();
  @AutoClose private final Checkout bob = Checkout.temporary();

  @Test
  void aMorningWithBadWifi() throws IOException {
    for (Checkout each : List.of(instructor, ada, bob)) {
      Files.writeString(each.root().resolve("course.txt"), "1\r\npoison-pill\r\n05\r\n");
    }
    Entry.of(ada.exercise("1")).stream()
        .filter(entry -> entry.title().contains("never closes"))
        .findFirst()
        .orElseThrow()
        .sources()
        .writeTo(ada.exercise("1").folder());
    try (ClassroomNetwork network = new ClassroomNetwork();
        Browser browser = Browser.chromium()) {
      Machine adas = network.addLaptop();
      Machine bobs = network.addLaptop();
      String url;
      try (OpenTerminal room =
          new OpenTerminal(network.instructor.on(instructor.command("room")))) {
        url =
            room.awaitOutput("http://127\\S+/\\w{4}-\\w{4}")
                .replace(Port.LOOPBACK, ClassroomNetwork.INSTRUCTOR);
        assertRefusal(run(adas, ada, "join", url, "--name", "Ada"), "No room answers", "--listen");
      }

      String local = "http://127.0.0.1:" + network.forward(PORT);
      ProcessBuilder listening =
          network.instructor.on(
              instructor.command("room", "--listen", ClassroomNetwork.INSTRUCTOR));
      try (PseudoTerminal adasWindow = windowOn(adas, ada);
          PseudoTerminal bobsWindow = windowOn(bobs, bob)) {
        try (OpenTerminal room = new OpenTerminal(listening)) {
          browser.driver.get(local + room.awaitOutput("/#[\\w-]{36}"));
          assertRefusal(run(adas, ada, "join", url + "X", "--name", "Ada"), "not the room's code");
          assertThat(run(adas, ada, "join", url, "--name", "Ada").ofSuccess())
              .contains("never sent your code, output or paths");
          adasWindow.press("workshop", "Enter");
          adasWindow.awaitText("FAIL", "0 of 3 done", "In the room as Ada");
          browser.awaitText(
              "#attendees tr", "Ada", "01-basic-producer", "failing for", NOT_CLOSED, "0 of 3");
          assertThat(browser.driver.getCurrentUrl()).doesNotContain("#");

          bobsWindow.press("workshop watch 1", "Enter");
          bobsWindow.awaitText("Step 1 is next");
          run(bobs, bob, "join", url, "--name", MARKUP).ofSuccess();
          bobsWindow.awaitText("In the room as " + MARKUP);
          bobsWindow.press("?");
          browser.awaitText("#attendees tr.calling:first-child", MARKUP, "working", "Helped");
          assertThat(browser.count("img")).isZero();
          browser.photograph("room");
          browser.find("[data-action='helped']").click();
          bobsWindow.awaitText("? asks for help");

          browser.driver.get(local + URI.create(url).getPath());
          browser.awaitText("#mistake", "1 attendee", NOT_CLOSED, "close()");
          assertThat(browser.driver.getPageSource()).doesNotContain("Ada", "onerror", "poison");
          browser.photograph("projector");
          browser.driver.get(local);
          browser.awaitText("#attendees", "Ada");

          network.setLink(adas, "down");
          adasWindow.awaitText("The room does not answer");
          ada.solve("1");
          adasWindow.awaitText("01-basic-producer passes", "The room does not answer");
          room.kill();
        }
        browser.awaitText("#problem", "does not answer");
        bobsWindow.press("n");
        bobsWindow.awaitText("./workshop incident start poison-pill");
        adasWindow.press("q");
        adasWindow.awaitText("Kafka is still running");
        assertThat(ada.succeed("report"))
            .contains("Ada: 1 of 3 done", "01-basic-producer: done in");

        try (OpenTerminal room = new OpenTerminal(listening)) {
          room.awaitOutput("with 2 in it");
          browser.awaitText("#attendees", "poison-pill", NOT_CLOSED);
          network.setLink(adas, "up");
          adasWindow.press("workshop", "Enter");
          adasWindow.awaitText("Incident: ", "1 of 3 done");
          browser.awaitText("#attendees", "1 of 3");

          assertThat(run(bobs, bob, "leave").ofSuccess()).contains("nothing more is sent");
          browser.awaitText("#attendees tr.away", MARKUP, "left");
          browser.driver.executeScript(
              "URL.createObjectURL = (csv) => csv.text().then((it) => document.title = it) && 'data:,'");
          browser.find("#export").click();
          browser.awaitText(
              "title", "Ada,01-basic-producer,done", "Ada,05-blocking-vs-non-blocking,to do");
        }
      }
    }
    try (Stream<Path> files = Files.list(instructor.root().resolve(".git/kafka-workshop/room"))) {
      assertThat(files.map(StateFiles::read).collect(joining()))
          .contains("Ada")
          .doesNotContain("KafkaProducer", "Message 1 is", ".java", ada.root().toString());
    }
  }

  @Test
  void wrongUsageIsRefused() throws IOException {
    assertRefusal(
        instructor.run("room", "--listen", "192.0.2.1"), "not an address of this machine");
    assertRefusal(instructor.run("room", "--port", "70000"), "cannot listen");
    assertRefusal(ada.run("join", "127.0.0.1:1", "--name", "Ada"), "ends with a code");
    assertThat(ada.succeed("leave")).contains("not in a room");
    Files.writeString(ada.root().resolve("course.txt"), "1\nbasic-prodcer\n");
    assertRefusal(ada.run("list"), "course.txt, line 2", "basic-prodcer");
    assertThat(ada.succeed("hint", "1")).contains("Hint 1");
  }

  private static Checkout.Result run(Machine machine, Checkout checkout, String... arguments) {
    return Checkout.run(machine.on(checkout.command(arguments)), "");
  }

  private static PseudoTerminal windowOn(Machine machine, Checkout checkout) throws IOException {
    PseudoTerminal window = new PseudoTerminal(checkout, 30);
    window.press("exec " + String.join(" ", machine.enter()) + " bash --rcfile profile", "Enter");
    return window;
  }
}
