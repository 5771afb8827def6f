package workshop.checks.course;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import workshop.checks.verdict.Behaviour;

/**
 * Finds what a check says when one of its behaviours fails. Attendees send the room only the
 * behaviour's name, so the words come from the instructor's own copy of the check's source.
 */
public final class Reasons {
  /** Either may be empty, where the check composes it as it runs. */
  public record Reason(String expected, String why) {}

  private final List<String> tokens = new ArrayList<>();

  /** Where each method's body starts. Of two with one name, the first. */
  private final Map<String, Integer> bodies = new HashMap<>();

  private Reasons(List<String> sources) {
    sources.forEach(source -> tokens.addAll(JavaTokens.of(source).orElse(List.of())));
    for (int at = 1; at < tokens.size(); at++) {
      if (token(at + 1).equals("(") && token(at - 1).matches("void|boolean|[A-Z]\\w*|>")) {
        int body = endOfGroup(at + 1) + 1;
        if (token(body).equals("{")) {
          bodies.putIfAbsent(token(at), body);
        }
      }
    }
  }

  /** Whether the check's source has a behaviour of this name. */
  public static boolean isNamedIn(Lesson lesson, String behaviour) {
    return lesson.checkSources().stream()
        .anyMatch(source -> literalsFor(behaviour).anyMatch(source::contains));
  }

  private static Stream<String> literalsFor(String behaviour) {
    return Stream.of(behaviour, behaviour.replaceFirst("^" + Behaviour.DRILLS, ""))
        .map(name -> '"' + name.replace("\"", "\\\"") + '"');
  }

  /** In the order in which the check would come to them. */
  public static List<Reason> of(Lesson lesson, String behaviour) {
    Reasons source = new Reasons(lesson.checkSources());
    Set<Reason> found = new LinkedHashSet<>();
    literalsFor(behaviour)
        .mapToInt(literal -> Collections.indexOfSubList(source.tokens, List.of("(", literal, ",")))
        .filter(call -> call >= 0)
        .findFirst()
        .ifPresent(call -> source.collect(call, new HashSet<>(), found));
    return List.copyOf(found);
  }

  /** Reads the brackets that open here, and the methods that are named in them. */
  private void collect(int open, Set<Integer> visited, Set<Reason> found) {
    String expected = "";
    int end = visited.add(open) ? endOfGroup(open) : open;
    for (int at = open; at < end; at++) {
      String call = token(at - 1) + token(at) + token(at + 1);
      Integer body = bodies.get(token(at));
      if (call.equals(".expected(")) {
        expected = constantIn(at + 1);
      } else if (call.equals(".why(")) {
        Reason reason = new Reason(expected, constantIn(at + 1));
        if (!(reason.expected() + reason.why()).isEmpty()) {
          found.add(reason);
        }
      } else if (body != null && (call.endsWith("(") || call.startsWith("::"))) {
        collect(body, visited, found);
      }
    }
  }

  /** The call's argument, if it is made of string literals alone. */
  private String constantIn(int open) {
    StringBuilder text = new StringBuilder();
    for (String token : tokens.subList(open + 1, endOfGroup(open))) {
      if (token.startsWith("\"")) {
        int quotes = token.startsWith("\"\"\"") ? 3 : 1;
        text.append(token.substring(quotes, token.length() - quotes).translateEscapes());
      } else if (!token.equals("+")) {
        return "";
      }
    }
    return text.toString().replaceAll("\\s+", " ").strip();
  }

  private int endOfGroup(int open) {
    int depth = 0;
    for (int at = open; at < tokens.size(); at++) {
      switch (token(at)) {
        case "(", "{" -> depth++;
        case ")", "}" -> depth--;
        default -> {}
      }
      if (depth == 0) {
        return at;
      }
    }
    return tokens.size();
  }

  private String token(int at) {
    return at >= 0 && at < tokens.size() ? tokens.get(at) : "";
  }
}
