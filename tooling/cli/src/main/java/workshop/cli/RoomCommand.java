package workshop.cli;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import workshop.checks.course.Syllabus;
import workshop.room.RoomServer;
import workshop.support.Port;
import workshop.support.SetupException;

@Command(name = "room", description = "For the instructor: serve a page that shows the room.")
final class RoomCommand implements Callable<Integer> {
  @Option(
      names = "--listen",
      paramLabel = "ADDRESS",
      description = "One of this machine's addresses, or 0.0.0.0 for all. Loopback by default.")
  String listen = Port.LOOPBACK;

  @Option(names = "--port", paramLabel = "PORT", description = "8090 by default.")
  int port = 8090;

  @Option(names = "--new", description = "Start a new class, with a new code and nobody in it.")
  boolean fresh;

  @Override
  public Integer call() throws IOException, InterruptedException {
    CommandContext context = CommandContext.open();
    Syllabus listed = context.followingTheList().syllabus();
    InetAddress address = ownAddress();
    RoomServer.Options options = new RoomServer.Options(address, port, fresh);
    try (var room = new RoomServer(context.workspace(), context.syllabus(), listed, options)) {
      System.out.println("Attendees join with:");
      room.joinUrls()
          .forEach(url -> System.out.println("  ./workshop join " + url + " --name NAME"));
      System.out.println("In a browser, that URL is the projector view, which has no names.");
      if (address.isLoopbackAddress()) {
        System.out.println("Only this machine can reach it. For a class, add: --listen 0.0.0.0");
      }
      if (room.attendees() > 0) {
        System.out.println(
            "The last class continues, with %d in it. For a new one, add: --new"
                .formatted(room.attendees()));
      }
      System.out.println("\nYour own page. Keep this URL off the projector:");
      System.out.println("  " + room.instructorsUrl());
      System.out.println("\nCtrl-C stops it, and loses nothing.");
      Thread.currentThread().join();
    }
    return 0;
  }

  private InetAddress ownAddress() throws SocketException {
    try {
      InetAddress address = InetAddress.getByName(listen.strip());
      if (address.isAnyLocalAddress()
          || address.isLoopbackAddress()
          || NetworkInterface.getByInetAddress(address) != null) {
        return address;
      }
    } catch (UnknownHostException ignored) {
      // It gets the same message as another machine's address.
    }
    throw new SetupException(
        '"' + listen + "\" is not an address of this machine.",
        "Give one with no port, or use them all: ./workshop room --listen 0.0.0.0");
  }
}
