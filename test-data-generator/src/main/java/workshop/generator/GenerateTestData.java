package workshop.generator;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import workshop.support.AllowedTopic;
import workshop.support.ClusterConnection;
import workshop.support.NewTopics;
import workshop.support.Platform;
import workshop.support.Settings;
import workshop.support.SetupException;
import workshop.support.TopicSpec;

/** The program behind {@code generate-test-data.sh}. */
public final class GenerateTestData {
  private GenerateTestData() {}

  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    try {
      Options options = Options.parse(args);
      if (options.wantsHelp()) {
        System.out.print(Options.usage());
      } else {
        generate(options);
      }
    } catch (SetupException e) {
      System.err.println(e.getMessage());
      System.exit(SetupException.EXIT_STATUS);
    }
  }

  private static void generate(Options options) {
    Scenario scenario = options.scenario();
    Settings settings = options.settings();
    TopicSpec topic = scenario.topic().named(settings.topic(scenario.topicName()));
    OptionalLong count = options.count();
    Run run =
        new Run(scenario.records().apply(options.seed()), topic.name(), count, options.pace());
    createIfMissing(settings, topic);
    Delivery delivery = new Delivery(settings.clientProperties());

    // On Ctrl-C, records in flight are still delivered and counted, and the terminal is restored.
    CompletableFuture<Boolean> reported = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              run.stop();
              reported.join();
            }));
    try {
      long start = System.nanoTime();
      send(run, delivery, settings, count, topic);
      System.out.printf(
          Locale.ROOT,
          "%s acknowledged in %s, in %.1f s.%n",
          Progress.records(delivery.acknowledged()),
          topic.name(),
          (System.nanoTime() - start) / 1e9);
    } finally {
      reported.complete(true);
    }
    delivery.requireSuccess(settings);
  }

  private static void send(
      Run run, Delivery delivery, Settings settings, OptionalLong count, TopicSpec topic) {
    Optional<Keyboard> keyboard = Keyboard.open();
    keyboard.ifPresent(keys -> keys.onSpace(run::togglePause));
    boolean redraws =
        keyboard.filter(Keyboard::canRedraw).isPresent() && settings.get("NO_COLOR").isEmpty();
    try (Progress progress = new Progress(redraws, count, delivery::acknowledged, run::isPaused);
        delivery) {
      progress.say(
          "Sending %s to %s. %s"
              .formatted(
                  count.isPresent() ? Progress.records(count.getAsLong()) : "records",
                  topic.name(),
                  keyboard.isPresent() ? "Space pauses, Ctrl-C stops." : "Ctrl-C stops."));
      run.sendAll(delivery, progress);
    } finally {
      keyboard.ifPresent(Keyboard::close);
    }
  }

  private static void createIfMissing(Settings settings, TopicSpec topic) {
    try (ClusterConnection cluster = ClusterConnection.open(settings)) {
      Optional<AllowedTopic> created = cluster.create(topic);
      if (created.isPresent()) {
        Map<String, String> config = created.get().spec().config();
        System.out.printf(
            "Created the topic %s with %d %s%s.%n",
            topic.name(),
            topic.partitions(),
            topic.partitions() == 1 ? "partition" : "partitions",
            config.isEmpty() ? "" : " and " + new TreeMap<>(config));
        created.get().changes().forEach(System.out::println);
        return;
      }
      var partitions = cluster.partitionsOf(topic.name());
      if (partitions.stream().anyMatch(partition -> partition.leader() == null)) {
        throw new SetupException(
            "A partition of " + topic.name() + " has no leader: its brokers are down.",
            settings.remedy("Start them with: ./workshop cluster up"));
      }
      // Someone else may have created it a moment ago.
      cluster.await(NewTopics.led(cluster.admin(), topic.name(), partitions.size()));
    }
  }
}
