package workshop.labs;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Puts the ports, names and paths of one run in the place of those on the page. */
final class Translation {
  private final Map<String, String> words = new TreeMap<>(Comparator.<String>reverseOrder());
  private final Map<String, Path> folders = new TreeMap<>(Comparator.<String>reverseOrder());

  void word(Object onPage, Object inRun) {
    words.put(onPage.toString(), inRun.toString());
  }

  void folder(String onPage, Path inRun) {
    folders.put(onPage, inRun);
  }

  /** Ports and names. In reverse order, a name is tried before any that it starts with. */
  String of(String text) {
    String any = words.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return Pattern.compile("(?<![\\w-])(" + any + ")(?!\\w)")
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(words.getOrDefault(found.group(), "")));
  }

  /** Paths, which may hold spaces and so are put in after a command is split into words. */
  String withPaths(String text) {
    return folders.entrySet().stream()
        .filter(folder -> text.contains(folder.getKey()))
        .findFirst()
        .map(folder -> text.replace(folder.getKey(), folder.getValue() + "/"))
        .orElse(text);
  }
}
