package workshop.checks.course;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import workshop.support.SetupException;
import workshop.workspace.StateFiles;

/**
 * A program's files at one moment, so that a verdict is about exactly one version of them.
 *
 * @param module the folder that they belong in
 * @param pom the text of its {@code pom.xml}
 * @param files each by its path in the module. A Java file is text, with LF line ends and no
 *     byte-order mark. A resource may be binary, so it has one character for each byte.
 */
public record Sources(Path module, String pom, SortedMap<String, String> files) {
  private static final int MAX_MEGABYTES = 4;
  private static final Pattern JAVA_FOLDER = Pattern.compile("src/\\w+/java/");

  /** Editors put swap, lock and backup files beside the real ones. */
  private static final Pattern PART_OF_PROGRAM =
      Pattern.compile(
          "src/\\w+/(java/(.*/)?[^./#][^/]*\\.java|resources/(.*/)?[^./#][^/]*(?<![~_]))");

  public Sources {
    files = Collections.unmodifiableSortedMap(new TreeMap<>(files));
  }

  /** Reads one of the folders in the module's {@code src}, such as "main". */
  public static Sources read(Path module, String folder) {
    SortedMap<String, String> files = new TreeMap<>();
    try {
      Files.walkFileTree(
          module.resolve("src").resolve(folder),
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
                      "Move large files out of its src/" + folder + " folder.");
                }
                try {
                  files.put(name, isJava(name) ? textOf(file) : Files.readString(file, ISO_8859_1));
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
    return new Sources(module, pomIn(module), files);
  }

  /** Empty if there is none. */
  static String pomIn(Path module) {
    return plain(StateFiles.read(module.resolve("pom.xml")));
  }

  /** With LF line ends and no byte-order mark. */
  public static String textOf(Path file) throws IOException {
    try {
      return plain(Files.readString(file));
    } catch (CharacterCodingException e) {
      throw new SetupException(file + " is not UTF-8 text.", "Save it again as UTF-8.");
    }
  }

  private static String plain(String text) {
    return text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
  }

  public static boolean isJava(String file) {
    return JAVA_FOLDER.matcher(file).lookingAt();
  }

  /** The class that a Java file is named after. */
  public static String classNameOf(String file) {
    return JAVA_FOLDER
        .matcher(file)
        .replaceFirst("")
        .replaceFirst("\\.java$", "")
        .replace('/', '.');
  }

  public List<String> classNames() {
    return files.keySet().stream()
        .filter(file -> isJava(file) && !file.endsWith("-info.java"))
        .map(Sources::classNameOf)
        .toList();
  }

  /** The file as it is written to disk. Empty if there is no such file. */
  public byte[] bytesOf(String file) {
    return files.getOrDefault(file, "").getBytes(isJava(file) ? UTF_8 : ISO_8859_1);
  }

  public Sources with(String file, String text) {
    SortedMap<String, String> changed = new TreeMap<>(files);
    changed.put(file, text);
    return new Sources(module, pom, changed);
  }

  Sources plus(Sources more) {
    SortedMap<String, String> all = new TreeMap<>(files);
    all.putAll(more.files);
    return new Sources(module, pom, all);
  }

  /** Only the files whose paths match. */
  public Sources only(Predicate<String> path) {
    SortedMap<String, String> kept = new TreeMap<>(files);
    kept.keySet().removeIf(path.negate());
    return new Sources(module, pom, kept);
  }

  /** Differs when any file does. Progress stores it, so the way it is made must not change. */
  public String digest() {
    StringBuilder all = new StringBuilder();
    files.keySet().forEach(name -> all.append(name).append('\0').append(asText(name)).append('\0'));
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)).toString();
  }

  /** A file that is not UTF-8 text stays as it is. */
  private String asText(String file) {
    try {
      return plain(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytesOf(file))).toString());
    } catch (CharacterCodingException binary) {
      return files.getOrDefault(file, "");
    }
  }

  /** The same for two versions whose Java differs only in comments and white space. */
  String tokenDigest() {
    SortedMap<String, String> bare = new TreeMap<>(files);
    bare.replaceAll((name, text) ->
        isJava(name)
            ? JavaTokens.of(text).map(tokens -> String.join(" ", tokens)).orElse(text)
            : text);
    return new Sources(module, pom, bare).digest();
  }

  /** Writes the files, without the pom. */
  public void writeTo(Path folder) throws IOException {
    for (String file : files.keySet()) {
      Path target = folder.resolve(file);
      Files.createDirectories(target.getParent());
      Files.write(target, bytesOf(file));
    }
  }
}
