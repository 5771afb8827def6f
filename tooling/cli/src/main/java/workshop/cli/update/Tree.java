package workshop.cli.update;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One version of the course: a folder, or one inside a ZIP file. A file's content has a character
 * for each byte, so that any encoding comes through unchanged.
 */
record Tree(Path top) {
  private static final Map<String, Object> WITH_PERMISSIONS =
      Map.of("enablePosixFileAttributes", true, "defaultPermissions", "rw-r--r--");

  static Tree of(FileSystem zip) {
    return new Tree(zip.getPath("/"));
  }

  static FileSystem openZip(Path file) throws IOException {
    return FileSystems.newFileSystem(file, WITH_PERMISSIONS);
  }

  static FileSystem createZip(Path file) throws IOException {
    Map<String, Object> options = new HashMap<>(WITH_PERMISSIONS);
    options.put("create", true);
    return FileSystems.newFileSystem(file, options);
  }

  /** The paths of the files under that folder, from the top. */
  SortedSet<String> namesIn(String folder) {
    if (!Files.isDirectory(top.resolve(folder))) {
      return new TreeSet<>();
    }
    try (Stream<Path> all = Files.walk(top.resolve(folder))) {
      return all.filter(Files::isRegularFile)
          .map(file -> top.relativize(file).toString().replace(File.separatorChar, '/'))
          .collect(Collectors.toCollection(TreeSet::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean has(String name) {
    return Files.isRegularFile(top.resolve(name));
  }

  Optional<String> read(String name) {
    try {
      return has(name)
          ? Optional.of(Files.readString(top.resolve(name), ISO_8859_1))
          : Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isExecutable(String name) throws IOException {
    return has(name)
        && Files.getFileAttributeView(top.resolve(name), PosixFileAttributeView.class) != null
        && Files.getPosixFilePermissions(top.resolve(name))
            .contains(PosixFilePermission.OWNER_EXECUTE);
  }

  void write(String name, String content, boolean executable) throws IOException {
    Path file = top.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, content, ISO_8859_1);
    if (executable && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  Path zipTo(Path file) throws IOException {
    try (FileSystem zip = createZip(file)) {
      for (String name : namesIn("")) {
        copy(name, of(zip));
      }
    }
    return file;
  }

  void copy(String name, Tree to) throws IOException {
    to.write(name, read(name).orElseThrow(), isExecutable(name));
  }
}
