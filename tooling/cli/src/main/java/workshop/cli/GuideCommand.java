package workshop.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workshop.cli.pages.PageServer;
import workshop.support.Problems;
import workshop.support.SetupException;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

@Command(name = "guide", description = "Serve the course's pages for a browser, and as slides.")
final class GuideCommand implements Callable<Integer> {
  @Option(names = "--port", paramLabel = "PORT", description = "On loopback. 8070 by default.")
  int port = 8070;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Workspace workspace = Workspace.current();
    try (PageServer pages = new PageServer(workspace.root(), port)) {
      try {
        pages.useScriptsIn(new Downloads(workspace, Fetching.ON_STANDARD_ERROR).folder("guide"));
      } catch (SetupException notFetched) {
        System.err.println(Problems.explain(notFetched));
        System.err.println("Until then, the pages have no diagrams and no highlighting.");
      }
      System.out.println("The guide is at " + pages.url());
      System.out.println("On a page, s shows it as slides. Ctrl-C stops it.");
      Thread.currentThread().join();
    }
    return 0;
  }
}
