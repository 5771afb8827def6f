package workshop.distribution;

import java.util.List;
import java.util.Set;

/** One of Kafka's scripts: its name, the class that it runs, and how it differs from the rest. */
record Tool(String name, String mainClass, Set<Trait> traits) {
  /** A tool with none of these takes --bootstrap-server and --command-config before all else. */
  enum Trait {
    /** Takes no bootstrap servers on its command line. */
    OFFLINE,
    /** Retries silently for as long as the topic in --topic is missing. */
    NEEDS_ITS_TOPIC,
    /** Does its work with no option but the servers, where another would show its usage. */
    NEEDS_NO_ARGUMENTS,
    /** Takes the servers and the file after its subcommand, and has short names for them. */
    OPTIONS_FOLLOW_SUBCOMMAND,
    /** Calls the servers --broker-list, and takes no properties file. */
    BROKER_LIST_ONLY,
    /** Also has an older form with no options, which must not be mixed with the newer. */
    HAS_POSITIONAL_FORM,
    TRACES_ON_STDOUT
  }

  Tool(String name, String mainClass, Trait... traits) {
    this(name, mainClass, Set.of(traits));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The names of the option for the bootstrap servers, the usual one first. */
  List<String> serverOptions() {
    if (has(Trait.BROKER_LIST_ONLY)) {
      return List.of("broker-list");
    }
    return has(Trait.OPTIONS_FOLLOW_SUBCOMMAND)
        ? List.of("bootstrap-server", "b")
        : List.of("bootstrap-server");
  }

  List<String> controllerOptions() {
    return has(Trait.OPTIONS_FOLLOW_SUBCOMMAND)
        ? List.of("bootstrap-controller", "C")
        : List.of("bootstrap-controller");
  }

  /** The names of the option for a client properties file: today's, then the deprecated ones. */
  List<String> fileOptions() {
    return has(Trait.OPTIONS_FOLLOW_SUBCOMMAND)
        ? List.of("command-config", "c", "config")
        : List.of(
            "command-config",
            "producer.config",
            "consumer.config",
            "consumer-config",
            "admin.config",
            "config-file");
  }

  /** Calls the tool's main method, which may end this JVM. */
  void run(List<String> arguments) throws ReflectiveOperationException {
    Class.forName(mainClass)
        .getMethod("main", String[].class)
        .invoke(null, (Object) arguments.toArray(new String[0]));
  }
}
