package workshop.incidents;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import workshop.checks.course.Lesson;
import workshop.checks.course.Progress;
import workshop.checks.course.Syllabus;
import workshop.checks.verdict.Style;
import workshop.cluster.LocalCluster;
import workshop.cluster.WindowsFiles;
import workshop.incidents.services.Wire;
import workshop.support.Processes;
import workshop.support.SetupException;
import workshop.workspace.ActiveIncident;
import workshop.workspace.Detached;
import workshop.workspace.Jvm;
import workshop.workspace.StateFiles;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** The commands' side of an incident: starts its {@link Supervisor}, asks it, and ends it. */
public record OnCall(Workspace workspace, Style style) {
  private static final Wait TO_END = new Wait(Duration.ofSeconds(10));

  /**
   * One that can run here and is not solved: a list's first, or else any. Once all are solved, it
   * may be any of those.
   */
  public IncidentFolder pick(Progress progress, Syllabus syllabus) {
    boolean canDelete = WindowsFiles.under(workspace).isEmpty();
    List<IncidentFolder> possible = new ArrayList<>(IncidentFolder.allIn(workspace.root()));
    possible.removeIf(incident -> incident.deletesLogs() && !canDelete);
    Collections.shuffle(possible);
    if (syllabus.file().isPresent()) {
      List<Lesson> listed = syllabus.incidents();
      possible.sort(
          Comparator.comparingInt(it -> listed.contains(it) ? listed.indexOf(it) : listed.size()));
    }
    return possible.stream()
        .filter(incident -> !progress.isSolved(incident.name()))
        .findFirst()
        .or(() -> possible.stream().findFirst())
        .orElseThrow(() ->
            new SetupException(
                "The folder \"incidents\" has no incident.",
                "Restore it, with git checkout or from the download."));
  }

  public void requireNoneIsOn() {
    if (ActiveIncident.in(workspace).isPresent()) {
      throw new SetupException(
          "An incident is on already.",
          "See it with ./workshop incident status, or stop it with: ./workshop incident end");
    }
  }

  /**
   * Returns the page, once the symptom can be seen. After a failure, nothing is left.
   *
   * @param jvm one that has this module on its class path
   */
  public Answer start(IncidentFolder incident, Jvm jvm) {
    Optional<WindowsFiles> limit =
        WindowsFiles.under(workspace).filter(_ -> incident.deletesLogs());
    if (limit.isPresent()) {
      throw new SetupException(
          "In this incident a broker deletes logs, which Kafka "
              + limit.get().where
              + " cannot do.",
          "Start another one, or " + limit.get().remedy + ".");
    }
    ActiveIncident started =
        StateFiles.exclusively(
            changeLock(),
            () -> {
              requireNoneIsOn();
              clear(workspace);
              return launch(incident, jvm);
            });
    boolean isOn = false;
    try {
      Answer page = ask(started, "page");
      isOn = page.status() == 0;
      return page;
    } finally {
      if (!isOn) {
        end(Optional.of(started));
      }
    }
  }

  private ActiveIncident launch(IncidentFolder incident, Jvm jvm) {
    Path log = ActiveIncident.folder(workspace).resolve(".supervisor.log");
    ProcessBuilder command =
        jvm.options("-Xms32m", "-Xmn12m", "-Xmx256m", "-XX:+ExitOnOutOfMemoryError")
            .running(
                Supervisor.class.getName(), List.of(Long.toString(ProcessHandle.current().pid())));
    // Not on the command line, where a list of processes would give it away.
    command.environment().put(Supervisor.INCIDENT, incident.name());
    command.environment().put("WORKSHOP_STATE", workspace.state().toString());
    try {
      Files.createDirectories(ActiveIncident.folder(workspace));
      Process launched =
          Detached.from(command)
              .directory(workspace.root().toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      Wait.TO_START.until(() -> !launched.isAlive() || ActiveIncident.in(workspace).isPresent());
      Optional<ActiveIncident> started = ActiveIncident.in(workspace);
      if (started.isEmpty()) {
        Detached.abandon(launched);
        throw new SetupException(
            "The incident did not start. "
                + StateFiles.read(log).lines().reduce("", (_, last) -> last),
            "Try again, or check this machine with: ./workshop doctor");
      }
      Detached.release(launched);
      return started.get();
    } catch (IOException e) {
      throw StateFiles.unusable(log, e);
    }
  }

  /** Sends a command to the incident that is on. */
  public Answer ask(Object... words) {
    return ask(
        ActiveIncident.in(workspace)
            .orElseThrow(() ->
                new SetupException(
                    "No incident is on.", "Start one with: ./workshop incident start")),
        words);
  }

  private Answer ask(ActiveIncident incident, Object... words) {
    try (Wire wire = Wire.connect(incident.supervisor())) {
      return Answer.fromWords(
          wire.call(
              Stream.concat(Stream.of(Supervisor.COMMAND, style), Stream.of(words)).toArray()));
    } catch (IOException | UncheckedIOException e) {
      throw new SetupException(
          "The incident has ended, or does not answer.",
          "See with ./workshop incident status, or start again with: ./workshop incident start");
    }
  }

  /** Also removes what a killed one has left. True if one was on. */
  public boolean end() {
    return end(Optional.empty());
  }

  private boolean end(Optional<ActiveIncident> only) {
    return StateFiles.exclusively(
        changeLock(),
        () -> {
          Optional<ActiveIncident> active = ActiveIncident.in(workspace);
          if (active.isPresent() && only.isPresent() && !active.equals(only)) {
            return false;
          }
          active
              .flatMap(incident -> ProcessHandle.of(incident.pid()))
              .ifPresent(supervisor -> {
                List<ProcessHandle> all =
                    Stream.concat(supervisor.descendants(), Stream.of(supervisor)).toList();
                Processes.kill(supervisor);
                TO_END.until(() -> all.stream().allMatch(Processes::hasEnded));
              });
          clear(workspace);
          return active.isPresent();
        });
  }

  /** The note goes last, so that after a kill this can run again. */
  static void clear(Workspace workspace) {
    ActiveIncident.lastNoted(workspace)
        .ifPresent(incident -> {
          new LocalCluster(incident.cluster(), Supervisor.BROKERS, incident.brokerPort())
              .down(true);
          StateFiles.delete(incident.cluster().state());
        });
    StateFiles.delete(ActiveIncident.folder(workspace));
  }

  private Path changeLock() {
    return workspace.state().resolve("incident-change.lock");
  }
}
