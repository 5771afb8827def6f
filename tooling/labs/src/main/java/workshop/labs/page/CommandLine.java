package workshop.labs.page;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import workshop.support.ShellWords;

/**
 * The little of a shell's language that a page may use.
 *
 * @param filters what follows each {@code |}
 */
public record CommandLine(
    Map<String, String> variables,
    List<String> words,
    Optional<String> inputFile,
    Optional<String> outputFile,
    List<UnaryOperator<Stream<String>>> filters) {
  private static final Set<String> PROGRAMS =
      Set.of(
          "./workshop",
          "./kafka-exec.sh",
          "./generate-test-data.sh",
          "curl",
          "keytool",
          "ls",
          "cat");
  private static final Pattern QUOTED_OR_OPERATOR =
      Pattern.compile("\\\\.|'[^']*'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\s([|<>])\\s", Pattern.DOTALL);
  private static final Pattern ASSIGNMENT = Pattern.compile("(\\w+)=(.*)");

  public static CommandLine parse(String text) {
    List<MatchResult> operators =
        QUOTED_OR_OPERATOR.matcher(text).results().filter(it -> it.group(1) != null).toList();
    Map<String, String> files = new HashMap<>();
    List<UnaryOperator<Stream<String>>> filters = new ArrayList<>();
    int end = text.length();
    for (int i = operators.size() - 1; i >= 0; i--) {
      MatchResult operator = operators.get(i);
      List<String> operand = ShellWords.split(text.substring(operator.end(), end));
      if (operator.group(1).equals("|")) {
        filters.add(0, filter(operand));
      } else if (operand.size() == 1) {
        files.put(operator.group(1), operand.get(0));
      } else {
        throw new IllegalArgumentException("One file must follow " + operator.group(1) + ".");
      }
      end = operator.start();
    }
    List<String> words = new ArrayList<>(ShellWords.split(text.substring(0, end)));
    Map<String, String> variables = new HashMap<>();
    while (!words.isEmpty() && ASSIGNMENT.matcher(words.get(0)).matches()) {
      String[] assignment = words.remove(0).split("=", 2);
      variables.put(assignment[0], assignment[1]);
    }
    if (words.isEmpty() || !PROGRAMS.contains(words.get(0))) {
      throw new IllegalArgumentException(
          "Only these can be run: " + new TreeSet<>(PROGRAMS) + ". Mark the block \"not run\".");
    }
    if (words.get(0).equals("./kafka-exec.sh") && words.size() > 1) {
      words.addAll(1, ShellWords.split(words.remove(1)));
    }
    return new CommandLine(
        variables,
        words,
        Optional.ofNullable(files.get("<")),
        Optional.ofNullable(files.get(">")),
        filters);
  }

  public List<String> filtered(List<String> output) {
    Stream<String> lines = output.stream();
    for (UnaryOperator<Stream<String>> filter : filters) {
      lines = filter.apply(lines);
    }
    return lines.toList();
  }

  private static UnaryOperator<Stream<String>> filter(List<String> words) {
    String whole = String.join(" ", words);
    if (whole.matches("(head|tail) -(n )?[0-9]{1,6}")) {
      int count = Integer.parseInt(whole.replaceAll("\\D", ""));
      return whole.startsWith("head")
          ? lines -> lines.limit(count)
          : lines -> last(count, lines.toList());
    }
    boolean extended = words.size() == 3 && whole.startsWith("grep -E ");
    if (extended || (words.size() == 2 && whole.startsWith("grep "))) {
      String pattern = words.getLast();
      // To plain grep, these characters are only themselves.
      Predicate<String> found =
          Pattern.compile(extended ? pattern : pattern.replaceAll("[(){}|+?]", "\\\\$0"))
              .asPredicate();
      return lines -> lines.filter(found);
    }
    throw new IllegalArgumentException("After | comes grep [-E] PATTERN, head -N or tail -N.");
  }

  private static Stream<String> last(int count, List<String> lines) {
    return lines.stream().skip(Math.max(0, lines.size() - count));
  }
}
