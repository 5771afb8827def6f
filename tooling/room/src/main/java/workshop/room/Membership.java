package workshop.room;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import workshop.checks.course.Progress;
import workshop.checks.course.SavedWork;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The room that this checkout has joined, if any. It is kept with the attendee's progress. */
public record Membership(Workspace workspace) {
  record Member(String name, RoomClient client) {}

  /** Returns the name as the room shows it. Nothing changes if the room does not accept it. */
  public String join(String url, String typedName) {
    String name = Names.tidy(typedName);
    URI address = parse(url);
    String code = Secrets.plainCode(address.getPath());
    // A key for each room, so that one room cannot speak for the attendee in another.
    RoomClient client = new RoomClient(address.resolve("/"), Secrets.digest(identity() + code));
    Optional<Member> before = current();
    try {
      client.join(code, name);
      StateFiles.write(file(), client.room() + "\n" + client.key() + "\n" + name + "\n");
    } catch (Refusal refusal) {
      throw refusal.problem;
    } catch (IOException e) {
      String reason = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
      throw new SetupException(
          "No room answers at " + client.room() + " (" + reason + ").",
          "Check the URL, and that you are on the instructor's network. For other machines, the"
              + " room needs --listen.");
    }
    before
        .map(Member::client)
        .filter(it -> !it.key().equals(client.key()))
        .ifPresent(Membership::tell);
    try {
      client.send(News.of(Progress.of(workspace).activity()));
    } catch (IOException | Refusal ignored) {
      // The next command sends it.
    }
    return name;
  }

  /** False if no room was joined. It stops the sending, whether or not the room can be told. */
  public boolean leave() {
    Optional<Member> member = current();
    StateFiles.delete(file());
    Progress.of(workspace).activity().askForHelp(false);
    member.map(Member::client).ifPresent(Membership::tell);
    return member.isPresent();
  }

  public Optional<String> name() {
    return current().map(Member::name);
  }

  Optional<Member> current() {
    List<String> lines = StateFiles.read(file()).lines().toList();
    return lines.size() == 3 && lines.getFirst().matches("https?://[\\w.:\\[\\]-]+/")
        ? Optional.of(
            new Member(lines.get(2), new RoomClient(URI.create(lines.get(0)), lines.get(1))))
        : Optional.empty();
  }

  private static void tell(RoomClient left) {
    try {
      left.leave();
    } catch (IOException | Refusal ignored) {
      // The room shows the attendee as not connected.
    }
  }

  /** The message does not repeat the URL, as it may be the instructor's own. */
  static URI parse(String typed) {
    String url = typed.strip().replaceFirst("(?i)^(?!https?://)", "http://");
    try {
      URI address = new URI(url.toLowerCase(Locale.ROOT));
      if (address.getHost() != null
          && address.getUserInfo() == null
          && address.getPort() <= Port.HIGHEST
          && !Secrets.plainCode(address.getPath()).isEmpty()) {
        return address;
      }
    } catch (URISyntaxException ignored) {
      // It gets the same message as one with no code.
    }
    throw new SetupException(
        "That is not a room's URL, which ends with a code: http://ADDRESS:PORT/CODE",
        "Ask the instructor for the one that ./workshop room prints for attendees.");
  }

  /** It outlives a membership, so that someone who joins again gets their own seat back. */
  private String identity() {
    Path identity = Secrets.privateFolder(folder()).resolve("identity");
    if (StateFiles.read(identity).isBlank()) {
      StateFiles.write(identity, Secrets.newKey());
    }
    return StateFiles.read(identity);
  }

  private Path file() {
    return folder().resolve("joined");
  }

  private Path folder() {
    return SavedWork.folderOf(workspace).resolve("membership");
  }
}
