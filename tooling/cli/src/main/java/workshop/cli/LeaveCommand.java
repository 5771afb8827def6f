package workshop.cli;

import picocli.CommandLine.Command;
import workshop.room.Membership;
import workshop.workspace.Workspace;

@Command(name = "leave", description = "Stop sending anything to the room.")
final class LeaveCommand implements Runnable {
  @Override
  public void run() {
    System.out.println(
        new Membership(Workspace.current()).leave()
            ? "You have left the room, and nothing more is sent. It keeps what it has."
            : "You are not in a room, so nothing is sent.");
  }
}
