package workshop.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import workshop.checks.verdict.Style;
import workshop.support.SetupException;

@Command(name = "doctor", description = "Say what is wrong with this machine, and how to fix it.")
final class DoctorCommand implements Callable<Integer> {
  @Override
  public Integer call() {
    CommandContext context = CommandContext.open();
    Style style = context.style();
    boolean healthy = true;
    for (Doctor.Finding finding : new Doctor(context.workspace()).examine()) {
      String state =
          switch (finding.state()) {
            case OK -> style.good("ok    ");
            case NOTE -> style.pending("note  ");
            case FAULT -> style.bad("FAULT ");
          };
      String label = "%-9s".formatted(finding.subject());
      for (String line : finding.text().lines().toList()) {
        System.out.println(state + label + line);
        state = " ".repeat(6);
        label = " ".repeat(9);
      }
      healthy &= finding.state() != Doctor.State.FAULT;
    }
    return healthy ? 0 : SetupException.EXIT_STATUS;
  }
}
