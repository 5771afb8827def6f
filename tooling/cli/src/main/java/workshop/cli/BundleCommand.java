package workshop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workshop.support.SetupException;
import workshop.support.TerminalText;

@Command(name = "bundle", description = "Make a ZIP file that runs with no network and no Maven.")
final class BundleCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FILE",
      arity = "0..1",
      description = "Where to put it. The default is ${DEFAULT-VALUE}.")
  Path file = Path.of("kafka-workshop.zip");

  @Override
  public Integer call() throws IOException {
    Path archive = file.toAbsolutePath().normalize();
    String shown = TerminalText.printable(CommandContext.shown(archive));
    if (Files.exists(archive)) {
      throw new SetupException(
          shown + " exists already.", "Delete it, or name another: ./workshop bundle FILE");
    }
    CommandContext context = CommandContext.open();
    List<String> notes = new Bundle(context.workspace(), context.course()).writeTo(archive);
    System.out.printf(
        "Wrote %s (%d MB). Attendees unpack it anywhere, and run ./workshop in it.%n",
        shown, Files.size(archive) / 1_000_000);
    notes.forEach(note -> System.out.println(TerminalText.printable(note)));
    return 0;
  }
}
