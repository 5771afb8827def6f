package workshop.incidents.shop;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import workshop.checks.harness.ProgramLauncher;
import workshop.incidents.services.ServiceMain;
import workshop.workspace.ClassArchive;
import workshop.workspace.Jvm;
import workshop.workspace.Wait;
import workshop.workspace.Workspace;

/** One of the shop's programs: its settings, its log, and as many instances as are wanted. */
public final class Service {
  private static final Wait TO_START = new Wait(Duration.ofSeconds(15));
  private static final String LOGGER = "-Dorg.slf4j.simpleLogger.";

  private final Shop shop;
  private final SettingsFile file;
  private final ServiceLog log = new ServiceLog();
  private final List<Instance> instances = new CopyOnWriteArrayList<>();
  private volatile Map<String, String> deployed = Map.of();
  private int lastSize = 1;

  Service(Shop shop, SettingsFile file) {
    this.shop = shop;
    this.file = file;
    file.create();
  }

  public String name() {
    return file.service();
  }

  public SettingsFile file() {
    return file;
  }

  public ServiceLog log() {
    return log;
  }

  public List<Instance> instances() {
    return List.copyOf(instances);
  }

  /** The settings of the latest start. The file may have been edited since. */
  public Map<String, String> deployed() {
    return deployed.isEmpty() ? file.read() : deployed;
  }

  /** Writes to its file. The next start applies it. */
  public Service set(String setting, Object value) {
    file.set(setting, value);
    return this;
  }

  public int crashes() {
    return instances.stream().mapToInt(Instance::crashes).sum();
  }

  /** How many instances a restart would leave. */
  public synchronized int sizeAfterRestart() {
    return lastSize;
  }

  /** Stops each instance, and starts as many as there last were. Returns the changed settings. */
  public synchronized List<String> restart() {
    return deploy(lastSize, true);
  }

  /** Those that stay are restarted only if the settings have changed. Returns those changes. */
  public synchronized List<String> scale(int size) {
    return deploy(size, false);
  }

  private List<String> deploy(int size, boolean replaceAll) {
    // A service can be stopped whatever is in its file.
    Map<String, String> settings = size == 0 ? deployed : file.read();
    List<String> changes = deployed.isEmpty() ? List.of() : changesTo(settings);
    int kept = replaceAll || !changes.isEmpty() ? 0 : Math.min(size, instances.size());
    List<Instance> leaving = instances().subList(kept, instances.size());
    leaving.forEach(Instance::askToStop);
    leaving.forEach(Instance::awaitStop);
    instances.removeAll(leaving);

    changes.forEach(change -> log.add(name(), "--- deploying " + change));
    deployed = settings;
    lastSize = size == 0 ? lastSize : size;
    while (instances.size() < size) {
      instances.add(newInstance(instances.size() + 1));
      instances.getLast().start();
    }
    TO_START.until(() -> instances.stream().allMatch(Instance::hasSettled));
    return changes;
  }

  public List<String> changesTo(Map<String, String> settings) {
    Map<String, String> before = deployed();
    TreeSet<String> names = new TreeSet<>(settings.keySet());
    names.addAll(before.keySet());
    List<String> changes = new ArrayList<>();
    for (String name : names) {
      if (!Objects.equals(before.get(name), settings.get(name))) {
        changes.add(
            settings.containsKey(name)
                ? name + "=" + settings.get(name)
                : "the default for " + name);
      }
    }
    return changes;
  }

  private Instance newInstance(int number) {
    Workspace workspace = shop.workspace();
    Path folder = workspace.state().resolve(name() + "-" + number);
    ProcessBuilder command =
        new Jvm(workspace, ClassArchive.PROGRAM.artifactId())
            .quickStart()
            .using(ClassArchive.PROGRAM)
            .options("-Xms16m", "-Xmn6m", "-Xmx96m", "-XX:+ExitOnOutOfMemoryError")
            .options(LOGGER + "log.org.apache.kafka=warn")
            // It logs the deserializers' addresses for each failure that it also throws.
            .options(LOGGER + "log.org.apache.kafka.clients.consumer.internals.CompletedFetch=off")
            .alsoOnClassPath(List.of(workspace.jar("workshop-incidents")))
            .running(
                ServiceMain.class.getName(),
                List.of(Long.toString(ProcessHandle.current().pid()), name(), folder.toString()));
    ProgramLauncher.isolate(command).environment().put(ServiceMain.SUPERVISOR, shop.address());
    Map<String, String> settings = new HashMap<>(deployed);
    settings.put("bootstrap.servers", shop.cluster().bootstrapServers());
    return new Instance(folder, settings, command.redirectErrorStream(true), log, shop.customers());
  }
}
