package workshop.checks.course;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import workshop.workspace.StateFiles;

/** The versions of an exercise that {@link Reset} has saved. Each is there whole, or not at all. */
final class Backups {
  static final String DRAFT = "unfinished";

  private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd-HHmmss");

  private final Path home;
  private final Exercise exercise;

  Backups(Path savedWork, Exercise exercise) {
    this.home = savedWork.resolve(SavedWork.BACKUPS);
    this.exercise = exercise;
  }

  /**
   * Returns a folder with all that the replacement would destroy. After a reset that was cut short,
   * that is the one which it made, rather than a new one of the remains.
   */
  Path saveBefore(Sources replacement) throws IOException {
    List<Path> files = files();
    Optional<Path> latest = latest();
    return latest.isPresent() && holdsEveryEdit(latest.get(), files, replacement)
        ? latest.get()
        : save(files);
  }

  /** Also those that are no part of the program. */
  private List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    Stream<String> saved = Stream.concat(exercise.sourceFolders().stream(), Stream.of("pom.xml"));
    for (Path top : saved.map(exercise.folder()::resolve).filter(Files::exists).toList()) {
      files.addAll(filesIn(top));
    }
    return files;
  }

  static List<Path> filesIn(Path top) throws IOException {
    try (Stream<Path> all = Files.walk(top)) {
      return all.filter(file -> !Files.isDirectory(file, NOFOLLOW_LINKS)).toList();
    }
  }

  private Optional<Path> latest() throws IOException {
    try (Stream<Path> all = Files.list(Files.createDirectories(home))) {
      return all.filter(backup -> backup.getFileName().toString().startsWith(exercise.name() + "-"))
          .max(Comparator.naturalOrder());
    }
  }

  private boolean holdsEveryEdit(Path backup, List<Path> files, Sources replacement)
      throws IOException {
    for (Path file : files) {
      if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        return false;
      }
      Path name = exercise.folder().relativize(file);
      Path copy = backup.resolve(name);
      boolean saved = Files.isRegularFile(copy, NOFOLLOW_LINKS) && Files.mismatch(file, copy) < 0;
      byte[] stub =
          name.equals(Path.of("pom.xml"))
              ? replacement.pom().getBytes(UTF_8)
              : replacement.bytesOf(name.toString().replace('\\', '/'));
      if (!saved && !isEmptyOr(stub, file)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isEmptyOr(byte[] bytes, Path file) throws IOException {
    long size = Files.size(file);
    return size == 0 || (size == bytes.length && Arrays.equals(bytes, Files.readAllBytes(file)));
  }

  private Path save(List<Path> files) {
    return copyWhole(exercise.folder(), files, newFolderIn(home, exercise.name()));
  }

  /** Names one, after this moment. */
  static Path newFolderIn(Path home, String subject) {
    String name = subject + "-" + STAMP.format(LocalDateTime.now(ZoneId.systemDefault()));
    Path backup = home.resolve(name);
    for (int copy = 2; Files.exists(backup); copy++) {
      backup = home.resolve(name + "-" + copy);
    }
    return backup;
  }

  /** Copies these files of the original, which may itself be the only file. */
  static Path copyWhole(Path original, List<Path> files, Path backup) {
    Path draft = backup.resolveSibling(DRAFT);
    StateFiles.delete(draft);
    try {
      if (!files.contains(original)) {
        Files.createDirectories(draft);
      }
      for (Path file : files) {
        copy(file, draft.resolve(original.relativize(file)));
      }
      return Files.move(draft, backup);
    } catch (IOException e) {
      throw StateFiles.unusable(backup, e);
    } finally {
      StateFiles.sweep(draft);
    }
  }

  /** Byte for byte, and onto the disk, as the original is about to be deleted. */
  private static void copy(Path file, Path copy) throws IOException {
    Files.createDirectories(copy.getParent());
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      Files.copy(file, copy, NOFOLLOW_LINKS);
      return;
    }
    try (FileChannel target = FileChannel.open(copy, CREATE_NEW, WRITE)) {
      // Buffered, or Java would try a call of Windows' that is for sockets, and fails under Wine.
      var stream = new BufferedOutputStream(Channels.newOutputStream(target));
      Files.copy(file, stream);
      stream.flush();
      target.force(true);
    }
  }
}
