package workshop.cli.update;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.stream.Stream;
import workshop.support.SetupException;

/** A ZIP file with a course in it: a bundle, or a download, which has no jars. */
final class BundleFile implements AutoCloseable {
  private static final String BUILD = ".workshop/build";
  private static final int MOST_MEGABYTES = 2000;
  private static final int MOST_MEGABYTES_IN_A_FILE = 100;

  private final FileSystem zip;
  private final Tree files;

  BundleFile(Path file) throws IOException {
    try {
      zip = Tree.openZip(file);
    } catch (IOException | ProviderNotFoundException | UnsupportedOperationException e) {
      throw refusal(file, Files.exists(file) ? "is not a whole ZIP file" : "does not exist");
    }
    try (Stream<Path> tops = Files.list(zip.getPath("/"))) {
      files =
          tops.map(Tree::new)
              .filter(top ->
                  top.has("tooling/launcher/src/main/java/workshop/launcher/PendingUpdate.java"))
              .findFirst()
              .orElseThrow(
                  () -> refusal(file, "holds no workshop, or one from before this command"));
    }
    long total = 0;
    for (String name : files.namesIn("")) {
      long size = Files.size(files.top().resolve(name));
      total += size;
      if (total >> 20 > MOST_MEGABYTES
          || (isCourse(name) && size >> 20 > MOST_MEGABYTES_IN_A_FILE)) {
        throw refusal(file, "is too large to be a bundle");
      }
      // Windows would take a backslash for a way out of the folder, and a colon for a drive.
      if (name.matches("(?s).*[\\\\:\\p{Cc}].*")) {
        throw refusal(file, "has a file whose name cannot be used");
      }
    }
  }

  /** A bundle has none of the files for git and CI, so those stay as they are. */
  void copyCourse(Tree to, Tree original) throws IOException {
    for (String name : original.namesIn("")) {
      if (name.startsWith(".") && !files.has(name)) {
        original.copy(name, to);
      }
    }
    for (String name : files.namesIn("")) {
      if (isCourse(name)) {
        files.copy(name, to);
      }
    }
  }

  Tree files() {
    return files;
  }

  /** Copies the jars that the build does not have. True if there are any. */
  boolean copyNewJars(Path to, Path build) throws IOException {
    Tree jars = new Tree(files.top().resolve(BUILD));
    for (String name : jars.namesIn("")) {
      Path jar = jars.top().resolve(name);
      if (!Files.exists(build.resolve(name)) || Files.mismatch(jar, build.resolve(name)) >= 0) {
        Files.createDirectories(to.resolve(name).getParent());
        Files.copy(jar, to.resolve(name));
      }
    }
    return Files.exists(to);
  }

  private static boolean isCourse(String name) {
    return !name.matches("(?is)\\.workshop/.*|(.*/)?\\.git(/.*)?");
  }

  private static SetupException refusal(Path file, String fault) {
    return new SetupException(
        file + " " + fault + ". Nothing was changed.",
        "Name the file that ./workshop bundle made on the instructor's machine.");
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
