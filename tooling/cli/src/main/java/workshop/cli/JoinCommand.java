package workshop.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.room.Membership;
import workshop.workspace.Workspace;

@Command(name = "join", description = "Let the instructor's room see how far you are.")
final class JoinCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "URL",
      description = "The one that the instructor shows, with its code.")
  String url = "";

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "What the instructor will see. It need not be your real name.")
  String name = "";

  /** The rest of a name that has spaces and no quotes. */
  @Parameters(index = "1..*", hidden = true)
  List<String> moreWords = new ArrayList<>();

  @Override
  public void run() {
    String joinedAs =
        new Membership(Workspace.current()).join(url, name + " " + String.join(" ", moreWords));
    System.out.printf(
        """
        You are in the room as %s.
        It is sent this name, your exercises and incidents, the name of the behaviour
        that fails, and times. It is never sent your code, output or paths.
        In ./workshop, press ? to ask for help. To stop sending: ./workshop leave
        """,
        joinedAs);
  }
}
