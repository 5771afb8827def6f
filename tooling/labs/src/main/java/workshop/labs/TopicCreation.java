package workshop.labs;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.AllowedTopic;
import workshop.support.TopicPolicy;
import workshop.support.TopicSpec;

/** A page's {@code kafka-topics --create} command. */
record TopicCreation(String command) {
  private static final String REPLICAS = "replication-factor";
  private static final String CONFIG = "config";

  static Optional<TopicCreation> in(String command) {
    boolean creates = command.matches("(?s)\\./kafka-exec\\.sh.*kafka-topics\\s.*--create\\b.*");
    return Optional.of(new TopicCreation(command))
        .filter(it ->
            creates
                && it.values("topic").findAny().isPresent()
                && it.values("replica-assignment").findAny().isEmpty());
  }

  TopicSpec topic() {
    Map<String, String> config = new LinkedHashMap<>();
    values(CONFIG)
        .map(setting -> setting.split("=", 2))
        .forEach(parts -> config.put(parts[0], parts[parts.length - 1]));
    return new TopicSpec(values("topic").findFirst().orElseThrow(), number("partitions"), config);
  }

  int replicas() {
    return number(REPLICAS);
  }

  /** The command that creates the topic in this form instead. */
  String changedTo(AllowedTopic allowed) {
    if (allowed.changes().isEmpty()) {
      return command;
    }
    StringBuilder options = new StringBuilder();
    if (allowed.replicas() != TopicPolicy.DEFAULT) {
      options.append(" --" + REPLICAS + " " + allowed.replicas());
    }
    allowed
        .spec()
        .config()
        .forEach((name, value) -> options.append(" --config " + name + "=" + value));
    String rest = option(REPLICAS + "|" + CONFIG).matcher(command).replaceAll("");
    return option("topic")
        .matcher(rest)
        .replaceFirst("$0" + Matcher.quoteReplacement(options.toString()));
  }

  private int number(String name) {
    return values(name).findFirst().map(Integer::parseInt).orElse(TopicPolicy.DEFAULT);
  }

  private Stream<String> values(String name) {
    return option(name).matcher(command).results().map(found -> found.group(1));
  }

  /** With the space before it, which may be the end of a continued line. */
  private static Pattern option(String names) {
    return Pattern.compile("[\\s\\\\]+--(?:" + names + ")[ =]([^\\s\"']+)");
  }
}
