package workshop.cli;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.checks.course.Progress;
import workshop.incidents.Answer;
import workshop.incidents.IncidentFolder;
import workshop.incidents.OnCall;
import workshop.room.RoomLink;
import workshop.support.SetupException;
import workshop.workspace.Jvm;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** {@code ./workshop incident}. */
@Command(name = "incident", description = "Be on call: find and repair a fault in a running shop.")
final class IncidentCommand {
  private static final String SERVICE = "SERVICE";
  private static final String SERVICES = "As ./workshop incident status names it, such as billing.";
  private static final long FOLLOW_EVERY_MS = 200;

  @Command(description = "Show the incidents by symptom, and which are solved.")
  void list() {
    CommandContext.print(new Pages(CommandContext.open()).incidents());
    System.out.println("\nA name gives the cause away. To be surprised: ./workshop incident start");
  }

  @Command(description = "Start one on a temporary cluster, and print its page.")
  int start(
      @Parameters(
              paramLabel = "NAME",
              arity = "0..1",
              completionCandidates = Names.class,
              description = "Without it, one that you have not solved. You are not told which.")
          @Nullable String name,
      @Option(names = "--again", description = "The one that you started last.") boolean again) {
    CommandContext context = CommandContext.open();
    Workspace workspace = context.workspace();
    Progress progress = context.progress();
    OnCall onCall = new OnCall(workspace, context.style());
    Optional<String> chosen =
        Optional.ofNullable(name).or(() -> progress.lastIncident().filter(_ -> again));
    IncidentFolder incident =
        chosen
            .map(it -> IncidentFolder.find(workspace.root(), it))
            .orElseGet(() -> onCall.pick(progress, context.followingTheList().syllabus()));
    onCall.requireNoneIsOn();
    if (chosen.isEmpty() && progress.isSolved(incident.name())) {
      System.err.println("You have solved them all. Here is one again, with other details.");
    }
    progress.markStarted(incident.name());
    new ClassArchives(workspace).makeFirst();
    System.err.println("Starting three brokers and the shop...");
    return print(onCall.start(incident, Jvm.asLaunched(workspace, Workshop.ARCHIVE)));
  }

  @Command(description = "Print the page again.")
  int page() {
    return print(onCall().ask("page"));
  }

  @Command(description = "Show the services, their settings files and their main metrics.")
  int status() {
    return print(onCall().ask("status"));
  }

  @Command(description = "Print the end of a service's log.")
  int logs(
      @Option(
              names = {"-f", "--follow"},
              description = "Keep printing until Ctrl-C.")
          boolean follow,
      @Option(
              names = {"-n", "--tail"},
              paramLabel = "LINES",
              defaultValue = "40",
              description = "How many lines. 40 by default, of the 2,000 that are kept.")
          int tail,
      @Parameters(paramLabel = SERVICE, description = SERVICES) String service) {
    OnCall onCall = onCall();
    Answer answer = onCall.ask("logs", service, 0, tail);
    while (answer.status() == 0) {
      answer.lines().stream().skip(1).forEach(System.out::println);
      // A JVM ignores SIGPIPE, so "logs --follow | grep -m1 ..." would otherwise never end.
      if (!follow || System.out.checkError()) {
        return 0;
      }
      Wait.pause(FOLLOW_EVERY_MS);
      answer = onCall.ask("logs", service, answer.lines().getFirst(), Integer.MAX_VALUE);
    }
    return print(answer);
  }

  @Command(description = "Print the JMX metrics of a service or a broker.")
  int metrics(
      @Parameters(
              paramLabel = "SOURCE",
              description = "Such as billing, billing-2, broker or controller.")
          String name,
      @Parameters(
              paramLabel = "TEXT",
              arity = "0..1",
              defaultValue = "",
              description = "Only the lines that have this.")
          String text) {
    return print(onCall().ask("metrics", name, text));
  }

  @Command(description = "Stop a service, and start it with what its settings file now says.")
  int restart(@Parameters(paramLabel = SERVICE, description = SERVICES) String service) {
    return print(onCall().ask("restart", service));
  }

  @Command(description = "Run this many instances of a service. 0 stops it.")
  int scale(
      @Parameters(paramLabel = SERVICE, description = SERVICES) String service,
      @Parameters(paramLabel = "N", description = "The number of instances.") int instances) {
    return print(onCall().ask("scale", service, instances));
  }

  @Command(description = "Judge the repair: the symptom is gone, and the books balance.")
  int check() {
    return print(onCall().ask("check"));
  }

  @Command(description = "Show the next hint.")
  int hint() {
    return print(onCall().ask("hint"));
  }

  @Command(description = "Show right and harmful repairs, as commands for this run.")
  int solution() {
    return print(onCall().ask("repairs"));
  }

  @Command(description = "Stop the incident, and delete its cluster.")
  void end() {
    CommandContext context = CommandContext.open();
    boolean wasOn = onCall().end();
    System.out.println(
        wasOn
            ? "The incident is over, and its data is deleted. Commands use your own cluster again."
            : "No incident was on.");
    if (wasOn) {
      context.progress().lastIncident().ifPresent(context.progress().activity()::leaveIncident);
      new RoomLink(context.workspace()).close();
    }
  }

  private static OnCall onCall() {
    CommandContext context = CommandContext.open();
    return new OnCall(context.workspace(), context.style());
  }

  private static int print(Answer answer) {
    List<String> lines = answer.lines();
    lines.forEach(
        (answer.status() == SetupException.EXIT_STATUS ? System.err : System.out)::println);
    return answer.status();
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return IncidentFolder.allIn(Workspace.current().root()).stream()
          .map(IncidentFolder::name)
          .iterator();
    }
  }
}
