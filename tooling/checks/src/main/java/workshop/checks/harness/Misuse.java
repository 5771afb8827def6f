package workshop.checks.harness;

import static workshop.checks.harness.Failure.seen;

import java.util.List;
import workshop.agent.Protocol.Event;

/** The words for a wrong use of a Kafka client, which is wrong in every exercise. */
final class Misuse {
  private static final String ON_CONFIG =
      "Every client is built from config, the Properties that the stub gives you, with your own"
          + " settings added.";

  private Misuse() {}

  /** For one of the events by which the agent reports a misuse. */
  static Failure of(Event event, List<String> fields) {
    return switch (event) {
      case OTHER_CLUSTER ->
          seen(
                  "A client has its own bootstrap.servers, \"%s\". It was not allowed to connect.",
                  fields.get(1))
              .expected(ON_CONFIG)
              .why(
                  "The address differs by environment, and a check has its own broker. config"
                      + " already has the right bootstrap.servers, and any security settings.")
              .lookAt(propertiesAt(fields.get(0)));
      case SETTINGS_DROPPED ->
          seen("A client has the bootstrap.servers of config, but not all of its other settings.")
              .expected(ON_CONFIG)
              .why(
                  "On a real cluster config also holds the security settings. Here it holds"
                      + " interceptor.classes, through which the check sees your clients.")
              .lookAt(propertiesAt(fields.get(0)));
      case MISSPELT_SETTING ->
          seen(
                  "Kafka has no setting \"%s\", so %s is %s.",
                  fields.get(0),
                  fields.get(1),
                  fields.get(2).isEmpty() ? "not set" : "still " + fields.get(2))
              .expected("The name %s.", fields.get(1))
              .why("A client ignores a name that it does not know, and runs with the default.")
              .lookAt(
                  "Where you set \"%s\". With a _CONFIG constant, the compiler checks the name."
                      .formatted(fields.get(0)));
      case CALLBACK_BLOCKED ->
          seen("A producer's callback blocks, at %s.", fields.get(0))
              .expected("A callback stores the result, and returns immediately.")
              .why(
                  "Callbacks run on the one thread that sends the producer's records. While one"
                      + " waits nothing is sent, and a wait for another send never ends.")
              .lookAt("That line. Do the sleeping or waiting on your own thread.");
      default -> throw new IllegalArgumentException(event + " is not a misuse");
    };
  }

  static Failure assignsInPlaceOfSubscribing() {
    return seen("The consumer reads without having joined its group: it uses assign().")
        .expected("It calls subscribe(), and the group gives it its partitions.")
        .why(
            "With assign() the group does not assign partitions. Two instances both handle the same records, and neither takes over if the other fails.")
        .lookAt("Where you call assign(), before the first poll.");
  }

  /** These may be the application's own, so they fail nothing, and are only mentioned. */
  static String unknownSettings(List<String> names) {
    return " Also, Kafka does not know these settings, and ignored them: %s."
        .formatted(String.join(", ", names));
  }

  private static String propertiesAt(String place) {
    return "The Properties of the client that is created%s."
        .formatted(place.isEmpty() ? "" : " at " + place);
  }
}
