package workshop.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = {
      "Print tab completion for bash and zsh.",
      "Use it with: eval \"$(./workshop completion)\""
    })
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("workshop", Workshop.commandLine()));
  }
}
