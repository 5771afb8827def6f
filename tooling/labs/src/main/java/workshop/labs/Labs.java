package workshop.labs;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import workshop.labs.page.Page;
import workshop.support.SetupException;
import workshop.support.TerminalText;

/** The labs of a checkout: each page in {@code docs/labs}. */
public record Labs(Path root) {
  public List<String> names() {
    String[] files = folder().toFile().list();
    return Arrays.stream(files == null ? new String[0] : files)
        .filter(file -> file.endsWith(".md") && !file.equals("README.md"))
        .map(file -> file.substring(0, file.lastIndexOf('.')))
        .sorted()
        .toList();
  }

  public Page find(String typed) {
    return names().stream()
        .filter(name -> name.equalsIgnoreCase(typed.strip()))
        .findFirst()
        .map(name -> Page.read(root, folder().resolve(name + ".md")).asLab())
        .orElseThrow(() ->
            new SetupException(
                "There is no lab named \"" + TerminalText.printable(typed) + "\".",
                "Name one of these: " + String.join(", ", names())));
  }

  private Path folder() {
    return root.resolve("docs").resolve("labs");
  }
}
