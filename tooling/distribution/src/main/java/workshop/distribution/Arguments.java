package workshop.distribution;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the user gave a tool. Options are named without their dashes, as one or two will do. */
record Arguments(List<String> words) {
  private static final List<String> PROPERTY_OPTIONS =
      List.of("command-property", "producer-property", "consumer-property", "producer-props");

  /** A name may begin with a dash, and so look like an option. */
  private static final Pattern TAKES_A_NAME =
      Pattern.compile(
          "topic|group|(entity-)?name|.*-(id|prefix|delimiter)|(topics-)?include|topic-list|client|user|client-metrics|(input|internal|intermediate)-topics");

  /** Each option with its value, which is empty if it has none. */
  List<Map.Entry<String, String>> options() {
    List<Map.Entry<String, String>> options = new ArrayList<>();
    boolean isValue = false;
    for (int i = 0; i < words.size(); i++) {
      String name = isValue ? "" : optionAt(i);
      if (!name.isEmpty()) {
        options.add(Map.entry(name, valuesAt(i).stream().findFirst().orElse("")));
      }
      isValue = TAKES_A_NAME.matcher(name).matches() && !words.get(i).contains("=");
    }
    return options;
  }

  boolean hasAnyOption() {
    return words.stream().anyMatch(word -> word.startsWith("-"));
  }

  boolean has(List<String> names) {
    return indexOf(names) >= 0;
  }

  /** The value of {@code --name value} or {@code --name=value}. */
  Optional<String> value(List<String> names) {
    int index = indexOf(names);
    return index < 0 ? Optional.empty() : valuesAt(index).stream().findFirst();
  }

  /** The client properties that are given as {@code key=value} on the command line. */
  Map<String, String> clientProperties() {
    Map<String, String> properties = new HashMap<>();
    for (int i = 0; i < words.size(); i++) {
      if (PROPERTY_OPTIONS.contains(optionAt(i))) {
        for (String property : valuesAt(i)) {
          String[] parts = property.split("=", 2);
          properties.put(parts[0], parts.length == 2 ? parts[1] : "");
        }
      }
    }
    return properties;
  }

  /** The same arguments with another value for an option that has one. */
  Arguments replacing(List<String> names, String value) {
    List<String> changed = new ArrayList<>(words);
    int index = indexOf(names);
    int equals = words.get(index).indexOf('=');
    if (equals < 0) {
      changed.set(index + 1, value);
    } else {
      changed.set(index, words.get(index).substring(0, equals + 1) + value);
    }
    return new Arguments(changed);
  }

  /** The same arguments with one more option, in the place where this tool accepts it. */
  Arguments adding(Tool tool, String name, String value) {
    List<String> changed = new ArrayList<>(words);
    int index = tool.has(Tool.Trait.OPTIONS_FOLLOW_SUBCOMMAND) ? words.size() : 0;
    changed.addAll(index, List.of("--" + name, value));
    return new Arguments(changed);
  }

  private int indexOf(List<String> names) {
    for (int i = 0; i < words.size(); i++) {
      if (names.contains(optionAt(i))) {
        return i;
      }
    }
    return -1;
  }

  private String optionAt(int index) {
    String word = words.get(index);
    return word.startsWith("-")
        ? word.split("=", 2)[0].substring(word.startsWith("--") ? 2 : 1)
        : "";
  }

  private List<String> valuesAt(int index) {
    String[] parts = words.get(index).split("=", 2);
    if (parts.length == 2) {
      return List.of(parts[1]);
    }
    int end = index + 1;
    while (end < words.size() && !words.get(end).startsWith("-")) {
      end++;
    }
    return words.subList(index + 1, end);
  }
}
