package workshop.labs.page;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the comments above a block say about it. */
public final class Directives {
  private static final String USUAL_SECONDS = "30";
  private static final String WORD = "[\\w-][\\w .-]*";

  /** Each directive, and the form of its value. */
  private static final Map<String, String> KNOWN =
      Map.ofEntries(
          Map.entry("terminal", WORD),
          Map.entry("repeat", ""),
          Map.entry("at once", ""),
          Map.entry("within", "[1-9][0-9]{0,3}"),
          Map.entry("status", "[0-9]{1,3}"),
          Map.entry("varies", ".+"),
          Map.entry("any order", ""),
          Map.entry("not run", "docker|windows|illustration"),
          Map.entry("file", WORD),
          Map.entry("append", WORD),
          Map.entry("as", WORD),
          Map.entry("summary", WORD));

  private final Map<String, String> values = new HashMap<>();
  private final List<Pattern> varying = new ArrayList<>();

  static boolean isKnown(String name) {
    return KNOWN.containsKey(name);
  }

  void add(String name, String value) {
    if (!value.matches(Objects.requireNonNull(KNOWN.get(name)))) {
      throw new IllegalArgumentException("\"" + name + "\" cannot be \"" + value + "\".");
    }
    values.put(name, value);
    if (name.equals("varies")) {
      varying.add(Pattern.compile(value));
    }
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  Optional<String> get(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public Optional<String> terminal() {
    return get("terminal");
  }

  public Optional<String> label() {
    return get("as").or(this::terminal);
  }

  public boolean repeats() {
    return values.containsKey("repeat");
  }

  /** Whether it shows the effect of the command before it, so that a lab must not wait between. */
  public boolean followsAtOnce() {
    return repeats() || values.containsKey("at once");
  }

  public Duration within() {
    return Duration.ofSeconds(Long.parseLong(get("within").orElse(USUAL_SECONDS)));
  }

  public int status() {
    return Integer.parseInt(get("status").orElse("0"));
  }

  public Expected expecting(List<String> lines) {
    return new Expected(lines, varying, values.containsKey("any order"));
  }
}
