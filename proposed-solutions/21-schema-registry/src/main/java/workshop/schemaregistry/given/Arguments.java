package workshop.schemaregistry.given;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/** The versions to write, and the one to read as. With no arguments: write 1 2 3 read 3. */
public record Arguments(List<String> write, Optional<String> read) {
  private static final Pattern FORM =
      Pattern.compile("(?:write ((?:(?:[123]|draft) )+))?(?:read ([123]|draft) )?");

  public static Arguments parse(String[] args) {
    String text = args.length == 0 ? "write 1 2 3 read 3" : String.join(" ", args);
    Matcher parts = FORM.matcher(text + " ");
    if (!parts.matches()) {
      System.err.println("The arguments are: [write VERSION...] [read VERSION]");
      System.err.println("A version is 1, 2, 3 or draft. Try: write 1 2 read 1");
      System.exit(SetupException.EXIT_STATUS);
    }
    return new Arguments(
        parts.group(1) == null ? List.of() : List.of(parts.group(1).split(" ")),
        Optional.ofNullable(parts.group(2)));
  }
}
