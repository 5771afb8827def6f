package workshop.incidents;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import workshop.checks.course.Progress;
import workshop.checks.course.Prose;
import workshop.checks.verdict.Style;
import workshop.checks.verdict.Verdict;
import workshop.checks.verdict.VerdictText;
import workshop.incidents.judge.Judge;
import workshop.incidents.shop.Service;
import workshop.incidents.shop.ServiceLog;
import workshop.incidents.shop.Shop;
import workshop.support.SetupException;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;

/** The supervisor's side of {@code ./workshop incident}. */
final class Commands {
  /** Of all services together, to stay under 1.5 GB. */
  private static final int INSTANCES_AT_MOST = 8;

  private static final int WIDTH = 80;
  private static final String NEXT_STEPS =
      """
      Look:    ./workshop incident status, logs SERVICE, metrics SOURCE
               ./kafka-exec.sh and ./workshop dashboard, which now use this cluster
      Repair:  ./kafka-exec.sh, ./workshop cluster start or stop, a settings file,
               ./workshop incident restart SERVICE, scale SERVICE N
      Then:    ./workshop incident check, hint, end
      Runbook: docs/guide/7-2-runbook.md\
      """;

  private final Workspace home;
  private final IncidentFolder folder;
  private final Incident incident;
  private final Shop shop;
  private final AtomicInteger hintsShown = new AtomicInteger();

  Commands(Workspace home, IncidentFolder folder, Incident incident, Shop shop) {
    this.home = home;
    this.folder = folder;
    this.incident = incident;
    this.shop = shop;
  }

  Answer answer(Style style, String verb, List<String> words) {
    shop.customers().attend();
    return verb.equals("check")
        ? check(style)
        : Answer.done(
            switch (verb) {
              case "page" -> page(style);
              case "status" -> status(style);
              case "hint" -> hint(style);
              case "logs" ->
                  logs(
                      service(words.get(0)),
                      Long.parseLong(words.get(1)),
                      Long.parseLong(words.get(2)));
              case "metrics" -> metrics(words.get(0), words.get(1));
              case "restart" -> deploy(service(words.get(0)), Optional.empty());
              case "scale" ->
                  deploy(service(words.get(0)), Optional.of(Integer.valueOf(words.get(1))));
              case "repairs" ->
                  IncidentFolder.withFacts(folder.text("repairs.md"), shop.facts())
                      .lines()
                      .toList();
              default -> throw new IllegalArgumentException(verb);
            });
  }

  private List<String> page(Style style) {
    List<String> lines = new ArrayList<>(List.of(title(style), ""));
    lines.addAll(prose(folder.page(), style));
    lines.add("");
    lines.addAll(NEXT_STEPS.lines().toList());
    return lines;
  }

  private String title(Style style) {
    return style.bad("PAGE ") + style.bold(TerminalText.printable(folder.title()));
  }

  private List<String> status(Style style) {
    List<String> lines = new ArrayList<>(List.of(title(style)));
    lines.addAll(StatusPage.of(shop, style, this::shown));
    return lines;
  }

  private String shown(Path file) {
    return (file.startsWith(home.root()) ? home.root().relativize(file) : file).toString();
  }

  private List<String> hint(Style style) {
    List<String> hints = folder.hints();
    int index = hintsShown.getAndIncrement() % hints.size();
    List<String> lines =
        new ArrayList<>(List.of(style.bold("Hint " + (index + 1) + " of " + hints.size())));
    lines.addAll(prose(hints.get(index), style));
    return lines;
  }

  /** The first line is the number to continue from. */
  private static List<String> logs(Service service, long first, long atMost) {
    ServiceLog.Part part = service.log().from(first, atMost);
    List<String> lines = new ArrayList<>(List.of(Long.toString(part.next())));
    part.lines().forEach(line -> lines.add(TerminalText.printable(line)));
    return lines;
  }

  private List<String> metrics(String source, String filter) {
    Map<String, Optional<Path>> sources = Metrics.sourcesIn(shop);
    String known = String.join(", ", sources.keySet());
    String wanted = source.strip().toLowerCase(Locale.ROOT);
    sources
        .keySet()
        .removeIf(name -> !name.equals(wanted) && !name.replaceFirst("-\\d+$", "").equals(wanted));
    if (sources.isEmpty()) {
      throw new SetupException(
          "No service or broker is named \"" + source + "\". A metric's name comes after that.",
          "Name one of these, or leave out its number for all: " + known);
    }
    String text = filter.toLowerCase(Locale.ROOT);
    List<String> lines = new ArrayList<>();
    Metrics.read(sources)
        .forEach((name, metrics) ->
            metrics.stream()
                .map(it ->
                    TerminalText.printable(
                        String.join(" ", it.bean(), it.attribute(), it.shownValue())))
                .filter(line -> line.toLowerCase(Locale.ROOT).contains(text))
                .forEach(line -> lines.add(name + " " + line)));
    return lines.isEmpty()
        ? List.of("No metric matches. A process that is not running has none.")
        : lines;
  }

  /** One at a time, and never during a check. */
  private synchronized List<String> deploy(Service service, Optional<Integer> size) {
    int others =
        shop.services().stream()
            .filter(it -> !it.equals(service))
            .mapToInt(it -> it.instances().size())
            .sum();
    int wanted = size.orElseGet(service::sizeAfterRestart);
    if (wanted < 0 || wanted > INSTANCES_AT_MOST - others) {
      throw new SetupException(
          "%s cannot have %d instances. The shop has memory for %d in all."
              .formatted(service.name(), wanted, INSTANCES_AT_MOST),
          "Scale it to a number from 0 to " + (INSTANCES_AT_MOST - others) + ".");
    }
    List<String> lines = new ArrayList<>();
    (size.isPresent() ? service.scale(wanted) : service.restart())
        .forEach(change -> lines.add("Applied " + TerminalText.printable(change)));
    lines.add(
        "%s has %d %s.".formatted(service.name(), wanted, wanted == 1 ? "instance" : "instances"));
    if (service.crashes() > 0) {
      lines.add("It has crashed. See why with: ./workshop incident logs " + service.name());
    }
    return lines;
  }

  private synchronized Answer check(Style style) {
    Verdict verdict = Judge.of(shop, () -> incident.judge(shop));
    List<String> lines = new ArrayList<>(new VerdictText(style, WIDTH).lines(verdict));
    lines.add("");
    Progress.of(home).recordRepair(folder.name(), verdict);
    if (verdict.passed()) {
      if (shop.customers().refused() > 0) {
        lines.add(
            "Until it was repaired, checkout refused %,d orders."
                .formatted(shop.customers().refused()));
        lines.add("");
      }
      lines.addAll(prose(folder.postmortem(), style));
      lines.addAll(
          List.of(
              "",
              style.good(folder.name() + " is solved.")
                  + " Stop it with: ./workshop incident end"));
      return Answer.done(lines);
    }
    for (Service service : shop.services()) {
      if (!service.changesTo(service.file().read()).isEmpty()) {
        lines.add("An edit is not applied yet: ./workshop incident restart " + service.name());
      }
    }
    lines.add(style.pending("The incident is not solved yet."));
    return new Answer(1, lines);
  }

  private Service service(String typed) {
    return shop.services().stream()
        .filter(service -> service.name().equalsIgnoreCase(typed.strip()))
        .findFirst()
        .orElseThrow(() ->
            new SetupException(
                "The shop has no service \"" + typed + "\".",
                shop.services().stream()
                    .map(Service::name)
                    .collect(
                        Collectors.joining(
                            ", ",
                            "Name one of these: ",
                            ". For a broker, use ./workshop cluster."))));
  }

  private List<String> prose(String markdown, Style style) {
    return Prose.fromMarkdown(
        TerminalText.printable(IncidentFolder.withFacts(markdown, shop.facts())), WIDTH, style);
  }
}
