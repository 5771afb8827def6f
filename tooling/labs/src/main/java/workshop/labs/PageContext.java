package workshop.labs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import workshop.cluster.Cluster;
import workshop.cluster.Clusters;
import workshop.cluster.LocalCluster;
import workshop.cluster.WindowsFiles;
import workshop.labs.page.ClusterKind;
import workshop.labs.page.Page;
import workshop.support.AllowedTopic;
import workshop.support.ClientJars;
import workshop.support.ClusterConnection;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TopicPolicy;
import workshop.workspace.ActiveIncident;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.TemporaryCluster;
import workshop.workspace.Workspace;

/** Where a page is run: a cluster, a working folder, and a {@link CleanupProcess} to clean up. */
public final class PageContext implements AutoCloseable {
  private static final int USUAL_PORT = 9092;
  private static final Map<Integer, Integer> HTTP_PORT_OFFSETS =
      Map.of(8083, 3, 5001, 6, 5002, 7, 5003, 8, 8080, 9);

  final Workspace workspace;
  final Programs programs;
  final Path folder;
  final Translation translation = new Translation();
  final Map<String, String> environment = new HashMap<>(System.getenv());
  final CleanupProcess cleanup;
  private final int port;
  private final Names names;
  private Optional<Settings> namedCluster = Optional.empty();
  private Optional<FileChannel> announcement = Optional.empty();

  private PageContext(
      Workspace workspace,
      Programs programs,
      Path folder,
      int port,
      CleanupProcess.CleanupKind kind,
      Page page,
      Names names) {
    this.workspace = workspace;
    this.programs = programs;
    this.folder = folder.resolve("work");
    this.port = port;
    this.names = names;
    // Commands get their names from the translation, so that what is shown is what runs.
    String dropped =
        kind == CleanupProcess.CleanupKind.DISCARD
            ? "(WORKSHOP|KAFKA)_.*"
            : "WORKSHOP_(PREFIX|TOPIC|GROUP)";
    environment.keySet().removeIf(name -> name.matches(dropped));
    environment.put("WORKSHOP_STATE", workspace.state().toString());
    if (kind != CleanupProcess.CleanupKind.DISCARD) {
      environment.put(ActiveIncident.IGNORE, "true");
    }
    // The commands run in a folder of their own.
    environment.computeIfPresent(
        "WORKSHOP_CLIENT_CONFIG",
        (name, file) -> file.isBlank() ? file : Path.of(file.strip()).toAbsolutePath().toString());
    environment.computeIfPresent(
        ClientJars.VARIABLE,
        (_, _) ->
            ClientJars.ofThisProcess().stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
    environment.put("WORKSHOP_BROKER_PORT", Integer.toString(port));
    IntStream.range(0, 3).forEach(broker -> translation.word(USUAL_PORT + broker, port + broker));
    useFreePortsFor(page.ports());
    translation.word(USUAL_PORT + Settings.REGISTRY_OFFSET, port + Settings.REGISTRY_OFFSET);
    names.forEach(translation::word);
    translation.folder(".workshop/", workspace.state());
    translation.folder(".workshop/build/", workspace.build());
    StateFiles.write(this.folder.resolve(".page"), page.name());
    cleanup = CleanupProcess.launch(workspace, programs, environment, kind, folder);
  }

  /** A separate cluster on free ports, which is gone afterwards. */
  public static PageContext temporary(Workspace home, Programs programs, Page page) {
    Path folder = home.scratchFolder();
    int port = FreePorts.range();
    PageContext context =
        new PageContext(
            home.withState(folder.resolve("state")),
            programs,
            folder,
            port,
            CleanupProcess.CleanupKind.DISCARD,
            page,
            Names.none());
    HTTP_PORT_OFFSETS.forEach((usual, offset) -> context.translation.word(usual, port + offset));
    context.environment.put("WORKSHOP_HTTP_PORT", context.translation.of("5001"));
    try {
      if (page.cluster() != ClusterKind.NONE) {
        new Clusters(context.workspace, context.port).up(page.cluster().brokers());
      }
    } catch (RuntimeException e) {
      context.close();
      throw e;
    }
    return context;
  }

  /** The attendee's cluster if it suits the page, or else a temporary one. Says which. */
  public static PageContext forLab(
      Workspace workspace, Programs programs, Settings settings, Page page, PageListener listener) {
    if (page.cluster() == ClusterKind.NONE) {
      listener.note("This lab starts a temporary broker, and leaves your cluster alone.");
      return announced(workspace, programs, page, listener);
    }
    Optional<Cluster> own =
        settings.chosenServers().isPresent()
            ? Optional.empty()
            : new Clusters(workspace, settings.brokerPort()).find();
    Optional<WindowsFiles> windows = WindowsFiles.under(workspace);
    Optional<String> obstacle = obstacle(page.cluster(), settings, own, windows.isPresent());
    if (obstacle.isPresent()) {
      if (page.cluster() == ClusterKind.CLEANING && windows.isPresent()) {
        throw new SetupException(
            "This lab needs a broker that removes records, and %s that would crash Kafka."
                .formatted(windows.get().where),
            "Either "
                + windows.get().remedy
                + (settings.chosenServers().isPresent()
                    ? ", or use Compose with KAFKA_BOOTSTRAP_SERVERS and WORKSHOP_CLIENT_CONFIG unset."
                    : ", or use Compose: ./workshop cluster down, then: docker compose up --wait"));
      }
      listener.note(obstacle.get() + " It runs on a temporary cluster instead.");
      return announced(workspace, programs, page, listener);
    }
    Names names = Names.choose(settings, page.owns());
    boolean stopsBrokers = page.cluster() == ClusterKind.THREE;
    listener.note(
        "This lab runs on your cluster, and removes only what it creates."
            + (stopsBrokers ? " It stops brokers, and starts them again however it ends." : ""));
    PageContext context =
        new PageContext(
            workspace,
            programs,
            workspace.scratchFolder(),
            settings.brokerPort(),
            stopsBrokers ? CleanupProcess.CleanupKind.RESTORE : CleanupProcess.CleanupKind.TIDY,
            page,
            names);
    own.filter(cluster -> !stopsBrokers).ifPresent(context::useFirstBrokerOf);
    context.namedCluster = settings.chosenServers().map(_ -> settings);
    return context;
  }

  /** A page with ports of its own starts a broker that the dashboard could not log in to. */
  private static PageContext announced(
      Workspace home, Programs programs, Page page, PageListener listener) {
    PageContext context = temporary(home, programs, page);
    if (page.ports().isEmpty()) {
      context.announcement =
          Optional.of(TemporaryCluster.announceLab(home, context.workspace.state(), context.port));
      listener.note("./workshop dashboard shows this cluster until the lab ends.");
    }
    return context;
  }

  private static Optional<String> obstacle(
      ClusterKind needed, Settings settings, Optional<Cluster> own, boolean removesNothing) {
    if (settings.chosenServers().isPresent()) {
      return needed == ClusterKind.ANY
          ? Optional.empty()
          : Optional.of(
              "This lab needs the brokers' own settings, logs or processes, so it cannot use the cluster that you named.");
    }
    if (own.isEmpty()) {
      return Optional.of("This lab found no cluster running.");
    }
    Cluster cluster = own.get();
    if (!cluster.ps().stream().allMatch(Cluster.Status::running)) {
      return Optional.of("This lab does not use your cluster, as some of it is stopped.");
    }
    if (cluster.brokers().size() < needed.brokers()) {
      return Optional.of("This lab needs three brokers, and your cluster has only one.");
    }
    if (cluster instanceof LocalCluster && removesNothing) {
      return Optional.of(
          "This lab does not use your cluster, as topics cannot be deleted on a Windows drive.");
    }
    if (needed == ClusterKind.FILES
        && cluster.dataFolder(cluster.brokers().get(0).name()).isEmpty()) {
      return Optional.of("This lab reads a broker's files, and yours are inside a container.");
    }
    return Optional.empty();
  }

  /** The command, changed if it creates a topic in a form that the user's cluster refuses. */
  String asTheClusterAllows(String command, PageListener listener) {
    Optional<TopicCreation> creation = TopicCreation.in(command);
    if (namedCluster.isEmpty() || creation.isEmpty()) {
      return command;
    }
    try (ClusterConnection cluster = ClusterConnection.open(namedCluster.get())) {
      AllowedTopic allowed =
          new TopicPolicy(cluster).nearestTo(creation.get().topic(), creation.get().replicas());
      allowed.changes().forEach(listener::note);
      return creation.get().changedTo(allowed);
    }
  }

  /** To be told of each command and file, so that the cleanup removes only what the page made. */
  void isAboutToUse(String text) {
    names.claimFor(text).forEach(cleanup::alsoRemove);
  }

  private void useFreePortsFor(List<String> ports) {
    int first = FreePorts.range();
    IntStream.range(0, ports.size()).forEach(i -> translation.word(ports.get(i), first + i));
  }

  /** A page that is written for one broker watches the first of three. */
  private void useFirstBrokerOf(Cluster cluster) {
    String first = cluster.brokers().get(0).name();
    translation.word("logs broker", "logs " + first);
    cluster
        .dataFolder(first)
        .ifPresent(data -> translation.folder(".workshop/cluster/one-broker/broker/data/", data));
  }

  @Override
  public void close() {
    try (FileChannel _ = announcement.orElse(null)) {
      cleanup.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
