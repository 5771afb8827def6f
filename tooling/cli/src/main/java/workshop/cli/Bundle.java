package workshop.cli;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import workshop.checks.build.Fetching;
import workshop.checks.build.Libraries;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Stub;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The workshop with its jars, as a ZIP file. Its launchers find the build current on any JDK. */
record Bundle(Workspace workspace, Course course) {
  private static final List<String> SHELL_LAUNCHERS =
      List.of("workshop", "kafka-exec.sh", "generate-test-data.sh");

  /** Named one by one: the folder may also hold the instructor's notes, or a password. */
  private static final List<String> COPIED =
      List.of(
          "README.md",
          "CONTRIBUTING.md",
          "LICENSE",
          "pom.xml",
          ".mvn/jvm.config",
          ".editorconfig",
          "workshop.ps1",
          "kafka-exec.ps1",
          "generate-test-data.ps1",
          "docker-compose.yml",
          "docker-compose-multi-node.yml",
          "docs",
          "exercises/pom.xml",
          "proposed-solutions",
          "test-data-generator",
          "tooling");

  // Nearly all of it is jars, which are compressed already.
  private static final Map<String, Boolean> NEW_ZIP =
      Map.of("create", true, "noCompression", true, "enablePosixFileAttributes", true);

  void writeTo(Path archive) throws IOException {
    Path scratch = Files.createDirectories(workspace.scratchFolder());
    try {
      Path draft = scratch.resolve("bundle.zip");
      try (FileSystem zip = FileSystems.newFileSystem(draft, NEW_ZIP)) {
        fill(zip.getPath("kafka-workshop"));
      }
      Files.createDirectories(archive.getParent());
      Files.move(draft, archive);
    } finally {
      StateFiles.delete(scratch);
    }
  }

  private void fill(Path top) throws IOException {
    for (String name : COPIED) {
      copy(workspace.root(), name, top);
    }
    for (String name : SHELL_LAUNCHERS) {
      copy(workspace.root(), name, top);
      Files.setPosixFilePermissions(
          top.resolve(name), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    // Fresh stubs, whatever the instructor has written into theirs.
    for (Exercise exercise : course.exercises()) {
      Path folder = top.resolve("exercises").resolve(exercise.name());
      copy(exercise.folder(), "README.md", folder);
      Stub.of(exercise).writeTo(folder);
      Files.writeString(folder.resolve("pom.xml"), Stub.pom(exercise));
      new Libraries(workspace, Fetching.ON_STANDARD_ERROR).of(exercise, exercise.solution());
    }
    Files.createDirectories(workspace.build().resolve(Libraries.FOLDER));
    copy(workspace.build(), Libraries.FOLDER, top.resolve(".workshop/build"));
    copy(workspace.build(), "lib", top.resolve(".workshop/build"));
    copy(workspace.build(), "launcher.sources", top.resolve(".workshop/build"));
  }

  private static void copy(Path from, String name, Path to) throws IOException {
    Files.createDirectories(to.resolve(name).getParent());
    Path source = from.resolve(name);
    SourceTree.copy(source, to.resolve(name), file -> !mayBeSecret(source.relativize(file)));
  }

  /** A hidden file, a key, or settings that are not a module's own resources. */
  private static boolean mayBeSecret(Path file) {
    String path = "/" + file.toString().replace(File.separatorChar, '/');
    return path.contains("/.")
        || path.matches("(?i).*\\.(pem|key|jks|p12|pfx|keytab)")
        || (path.matches("(?i).*\\.(properties|conf)") && !path.contains("/resources/"));
  }
}
