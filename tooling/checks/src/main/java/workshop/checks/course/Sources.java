package workshop.checks.course;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import workshop.support.SetupException;

/**
 * A program's files at one moment, so that a verdict is about exactly one version of them.
 *
 * @param files the text of each, by its path in the module, with LF line ends and no byte-order
 *     mark
 */
public record Sources(SortedMap<String, String> files) {
  private static final int MAX_MEGABYTES = 4;

  /** Editors put swap, lock and backup files beside the real ones. */
  private static final Pattern PART_OF_PROGRAM =
      Pattern.compile(
          "src/main/(java/(.*/)?[^./#][^/]*\\.java|resources/(.*/)?[^./#][^/]*\\.[a-zA-Z]+)");

  public Sources {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
  }

  public static Sources read(Path module) {
    SortedMap<String, String> files = new TreeMap<>();
    try {
      Files.walkFileTree(
          module.resolve("src/main"),
          new SimpleFileVisitor<>() {
            private long bytes;

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
                throws IOException {
              String name = module.relativize(file).toString().replace('\\', '/');
              if (PART_OF_PROGRAM.matcher(name).matches()) {
                bytes += attributes.size();
                if (bytes > MAX_MEGABYTES << 20) {
                  throw new SetupException(
                      "With " + file + ", the exercise is over " + MAX_MEGABYTES + " MB.",
                      "Move large files out of its src/main folder.");
                }
                try {
                  files.put(name, textOf(file));
                } catch (NoSuchFileException e) {
                  return visitFileFailed(file, e);
                }
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              // An editor that saves by rename removes the file for a moment.
              if (e instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
              }
              throw e;
            }
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Sources(files);
  }

  static String textOf(Path file) throws IOException {
    try {
      return Files.readString(file).replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
    } catch (CharacterCodingException e) {
      throw new SetupException(file + " is not UTF-8 text.", "Save it again as UTF-8.");
    }
  }

  public static boolean isJava(String file) {
    return file.startsWith("src/main/java/");
  }

  public Sources with(String file, String text) {
    SortedMap<String, String> changed = new TreeMap<>(files);
    changed.put(file, text);
    return new Sources(changed);
  }

  /** Differs when any file does. */
  public String digest() {
    StringBuilder all = new StringBuilder();
    files.forEach((name, text) -> all.append(name).append('\0').append(text).append('\0'));
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)).toString();
  }

  /** The same for two versions whose Java differs only in comments and white space. */
  String tokenDigest() {
    SortedMap<String, String> bare = new TreeMap<>(files);
    bare.replaceAll(
        (name, text) ->
            isJava(name)
                ? JavaTokens.of(text).map(tokens -> String.join(" ", tokens)).orElse(text)
                : text);
    return new Sources(bare).digest();
  }

  public void writeTo(Path module) throws IOException {
    for (var file : files.entrySet()) {
      Path target = module.resolve(file.getKey());
      Files.createDirectories(target.getParent());
      Files.writeString(target, file.getValue());
    }
  }
}
