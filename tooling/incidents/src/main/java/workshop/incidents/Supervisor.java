package workshop.incidents;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import workshop.checks.verdict.Style;
import workshop.cluster.LocalCluster;
import workshop.incidents.services.Wire;
import workshop.incidents.shop.ServiceRequests;
import workshop.incidents.shop.Shop;
import workshop.room.RoomLink;
import workshop.support.Platform;
import workshop.support.Port;
import workshop.support.Problems;
import workshop.support.Processes;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.workspace.ActiveIncident;
import workshop.workspace.FreePorts;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/**
 * The process that an incident is. It has the books, and the brokers and the services end with it,
 * however it ends.
 */
public final class Supervisor {
  static final int BROKERS = 3;

  /** The variable with the incident's name. */
  static final String INCIDENT = "WORKSHOP_INCIDENT";

  /** The first word of a command's request. All others come from the services. */
  static final String COMMAND = "command";

  /** Even an idle cluster writes to its disk, so a forgotten incident ends by itself. */
  private static final Duration LIFETIME = Duration.ofHours(24);

  private static final Map<String, String> BROKER_SETTINGS =
      Map.of(
          // An open transaction would otherwise be aborted after 15 minutes.
          "transaction.max.timeout.ms", Long.toString(LIFETIME.toMillis()),
          // Only a closed segment is compacted, and these have 100 MB by default.
          "offsets.topic.segment.bytes", "4194304",
          "transaction.state.log.segment.bytes", "4194304",
          // The controller would write an empty record twice a second.
          "metadata.max.idle.interval.ms", "0");

  private final String secret = UUID.randomUUID().toString();
  private final CompletableFuture<Commands> commands = new CompletableFuture<>();
  private final CompletableFuture<ServiceRequests> services = new CompletableFuture<>();
  private volatile boolean hasPaged;

  private Supervisor() {}

  /** The argument is the id of the command that waits for the page. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    try {
      new Supervisor().run(Workspace.current(), Long.parseLong(args[0]));
    } catch (IOException | SetupException e) {
      System.err.println(String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    } finally {
      Processes.halt();
    }
  }

  private void run(Workspace home, long starter) throws IOException {
    Processes.whenEnded(
        starter,
        () -> {
          if (!hasPaged) {
            Processes.halt();
          }
        });
    home.owner().ifPresent(owner -> Processes.whenEnded(owner, Processes::halt));
    try (ServerSocket server = new ServerSocket(0, 0, Port.LOOPBACK_ADDRESS)) {
      ActiveIncident active =
          new ActiveIncident(
              ProcessHandle.current().pid(),
              FreePorts.range(),
              server.getLocalPort() + " " + secret,
              home.withState(home.scratchFolder()));
      Thread.ofPlatform().daemon().start(() -> accept(server));
      try (FileChannel _ = active.announce(home);
          RoomLink _ = new RoomLink(home)) {
        commands.completeAsync(() -> setUp(home, active));
        Wait.pause(LIFETIME.toMillis());
        Processes.killDescendants();
        OnCall.clear(home);
      }
    }
  }

  private Commands setUp(Workspace home, ActiveIncident active) {
    IncidentFolder folder = IncidentFolder.find(home.root(), Settings.alone(INCIDENT).orElse(""));
    // A missing page is reported now, and not after the repair.
    var _ = List.of(folder.hints(), folder.postmortem());
    CompletableFuture<Incident> compiled = CompletableFuture.supplyAsync(() -> folder.load(home));
    LocalCluster cluster = new LocalCluster(active.cluster(), BROKERS, active.brokerPort());
    cluster.override(BROKER_SETTINGS);
    cluster.up();
    Shop shop =
        new Shop(active.cluster(), cluster, ActiveIncident.folder(home), active.supervisor());
    services.complete(new ServiceRequests(shop));
    compiled.join().setUp(shop);
    return new Commands(home, folder, compiled.join(), shop);
  }

  private void accept(ServerSocket server) {
    try {
      while (true) {
        Socket client = server.accept();
        Thread.ofPlatform().daemon().start(() -> serve(client));
      }
    } catch (IOException closed) {
      // The incident is ending.
    }
  }

  private void serve(Socket client) {
    try (Wire wire = new Wire(client)) {
      if (wire.startsWith(secret)) {
        while (true) {
          List<String> request = wire.receive();
          List<String> words = request.subList(1, request.size());
          wire.send(
              request.getFirst().equals(COMMAND)
                  ? answer(words).toWords()
                  : services.join().answer(request.getFirst(), words));
        }
      }
    } catch (IOException gone) {
      // The command is done, or the instance has ended.
    }
  }

  /** The words are the style, the verb and its arguments. */
  private Answer answer(List<String> words) {
    try {
      Answer answer =
          commands
              .join()
              .answer(Style.valueOf(words.get(0)), words.get(1), words.subList(2, words.size()));
      if (words.get(1).equals("page")) {
        hasPaged = true;
      }
      return answer;
    } catch (RuntimeException e) {
      return new Answer(SetupException.EXIT_STATUS, List.of(Problems.explain(e)));
    }
  }
}
