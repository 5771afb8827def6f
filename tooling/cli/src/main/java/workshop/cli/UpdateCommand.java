package workshop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import workshop.cli.update.Update;
import workshop.support.Problems;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

@Command(name = "update", description = "Take the newer course, and keep your work.")
final class UpdateCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "BUNDLE",
      arity = "0..1",
      description = "A ZIP file from ./workshop bundle. Without it, the clone's remote is asked.")
  @Nullable Path bundle;

  @Option(
      names = "--folder",
      paramLabel = "FOLDER",
      description = "Update this other copy of the workshop, which cannot run the command itself.")
  @Nullable Path folder;

  @Override
  public Integer call() throws IOException {
    Workspace own = Workspace.current();
    try (Update update = new Update(own, folder == null ? own : Workspace.at(rootOf(folder)))) {
      if (bundle == null) {
        update.fromRemote();
      } else {
        update.fromBundle(bundle);
      }
    }
    if (folder == null) {
      warnOfAFaultyList();
    }
    return 0;
  }

  private static void warnOfAFaultyList() {
    try {
      CommandContext.open().followingTheList();
    } catch (SetupException fault) {
      System.out.println(
          "\nThe course list does not fit this course. Tell the instructor, or correct it:");
      System.out.println(Problems.explain(fault));
    }
  }

  private static Path rootOf(Path folder) throws IOException {
    if (!Files.isDirectory(folder.resolve("proposed-solutions"))) {
      throw new SetupException(
          folder + " is not a copy of the workshop.", "Name the folder that holds ./workshop.");
    }
    return folder.toRealPath();
  }
}
