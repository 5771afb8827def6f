package workshop.cli;

import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import workshop.labs.Labs;
import workshop.labs.PageContext;
import workshop.labs.PageRunner;
import workshop.labs.Prerequisites;
import workshop.labs.page.Page;
import workshop.labs.page.Part;
import workshop.support.Settings;
import workshop.support.TerminalText;
import workshop.workspace.Workspace;

@Command(
    name = "lab",
    description = "Run a lab: real commands on a real cluster, one step for each key press.")
final class LabCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "NAME",
      arity = "0..1",
      completionCandidates = Names.class,
      description = "One of: ${COMPLETION-CANDIDATES}. Without it, lists them.")
  @Nullable String name;

  @Override
  public Integer call() {
    CommandContext context = CommandContext.open();
    Labs labs = new Labs(context.workspace().root());
    if (name == null) {
      labs.names().forEach(lab -> System.out.printf("%-16s%s%n", lab, title(labs.find(lab))));
      System.out.println("Run one with: ./workshop lab NAME");
      return 0;
    }
    Page page = labs.find(name);
    Prerequisites.provide(page, context.workspace());
    new ClassArchives(context.workspace()).makeFirst();
    try (LabScreen screen = new LabScreen(context.style());
        PageContext stage =
            PageContext.forLab(
                context.workspace(), Workshop.PROGRAMS, Settings.load(), page, screen)) {
      PageRunner.show(page, stage, screen);
    } catch (CancellationException stopped) {
      return LabScreen.STATUS_AFTER_CTRL_C;
    }
    System.out.println("\nThe lab is over. Its page is " + page.name());
    return 0;
  }

  private static String title(Page page) {
    return page.all(Part.Prose.class).stream()
        .findFirst()
        .map(first -> TerminalText.printable(first.markdown().replaceFirst("^#+ ", "")))
        .orElse("");
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return new Labs(Workspace.current().root()).names().iterator();
    }
  }
}
