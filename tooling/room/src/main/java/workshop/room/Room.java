package workshop.room;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.UnaryOperator;
import workshop.support.Problems;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;

/** Who is in the room. Each change is on the disk before it is acknowledged. */
final class Room implements AutoCloseable {
  static final int MOST_SEATS = 300;

  private static final String KEYS = "keys";
  private static final String SEAT = ".json";

  /** What attendees join with. */
  final String code;

  final String instructorsKey;

  private final Path folder;
  private final InstantSource clock;
  private final FileChannel lock;
  private final ConcurrentMap<String, Seat> seats = new ConcurrentHashMap<>();
  private final Map<String, Long> lastHeard = new ConcurrentHashMap<>();

  /** With {@code fresh}, the room that was in this folder is put aside first. */
  Room(Path folder, boolean fresh, InstantSource clock) throws IOException {
    this.folder = folder;
    this.clock = clock;
    Files.createDirectories(folder.getParent());
    lock = FileChannel.open(Path.of(folder + ".lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new SetupException(
          "This folder's room is open already.", "Use that one, or stop it with Ctrl-C first.");
    }
    if (fresh && Files.exists(folder)) {
      Files.move(folder, Path.of(folder + "-until-" + clock.instant().toString().replace(":", "")));
    }
    Path keysFile = Secrets.privateFolder(folder).resolve(KEYS);
    if (StateFiles.read(keysFile).lines().count() != 2) {
      StateFiles.write(keysFile, Secrets.newCode() + "\n" + Secrets.newKey() + "\n");
    }
    List<String> keys = StateFiles.read(keysFile).lines().toList();
    code = keys.getFirst();
    instructorsKey = keys.getLast();
    try (var files = Files.newDirectoryStream(folder, "*" + SEAT)) {
      for (Path file : files) {
        Json.read(Files.readAllBytes(file), Seat.class).ifPresent(it -> seats.put(it.id(), it));
      }
    }
  }

  /** By name. */
  List<Seat> seats() {
    return seats.values().stream()
        .sorted(Comparator.comparing(Seat::name, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  /** 0 if they have said nothing since the room was started. */
  long lastHeardFrom(Seat seat) {
    return lastHeard.getOrDefault(seat.id(), 0L);
  }

  boolean has(String id) {
    return seats.containsKey(id);
  }

  /** Someone who joins again keeps their seat, under the new name. */
  synchronized void join(String id, String name) {
    String key = Names.keyOf(name);
    if (seats().stream()
        .anyMatch(it -> !it.id().equals(id) && Names.keyOf(it.name()).equals(key))) {
      throw new Refusal(
          409, "Someone in the room is called " + name + " already.", "Choose another --name.");
    }
    if (seats.size() >= MOST_SEATS && !has(id)) {
      throw new Refusal(
          409, "The room is full: it has " + MOST_SEATS + " seats.", "Tell the instructor.");
    }
    seats.compute(
        id,
        (_, old) ->
            saved(old == null ? new Seat(id, name, false, 0, 0, News.NONE) : old.as(name, false)));
    lastHeard.put(id, clock.millis());
  }

  /** Returns the time of their last call for help that has been answered. */
  long hear(String id, News.Message message) {
    long now = clock.millis();
    lastHeard.put(id, now);
    return change(
            id,
            old ->
                old.left() || old.news().equals(message.news())
                    ? old
                    : new Seat(
                        id, old.name(), false, now - message.now(), old.helped(), message.news()))
        .map(Seat::helped)
        .orElse(0L);
  }

  void leave(String id) {
    change(id, old -> old.as(old.name(), true));
  }

  void markHelped(String id) {
    change(id, Seat::afterHelp);
  }

  void remove(String id) {
    seats.computeIfPresent(
        id,
        (_, _) -> {
          StateFiles.delete(folder.resolve(id + SEAT));
          return null;
        });
    lastHeard.remove(id);
  }

  private Optional<Seat> change(String id, UnaryOperator<Seat> change) {
    return Optional.ofNullable(
        seats.computeIfPresent(
            id,
            (_, old) -> {
              Seat changed = change.apply(old);
              return changed.equals(old) ? old : saved(changed);
            }));
  }

  private Seat saved(Seat seat) {
    try {
      StateFiles.write(folder.resolve(seat.id() + SEAT), Json.write(seat));
      return seat;
    } catch (SetupException e) {
      // The attendee can do nothing about it, and is not to see the instructor's paths.
      System.err.println(Problems.explain(e));
      throw new Refusal(503, "The room cannot write to its disk.", "Tell the instructor.");
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
