package workshop.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import workshop.checks.build.Libraries;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.course.Stub;
import workshop.cli.update.Original;
import workshop.workspace.SourceTree;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;

/** The workshop with its jars, as a ZIP file. Its launchers find the build current on any JDK. */
record Bundle(Workspace workspace, Course course) {
  private static final List<String> SHELL_LAUNCHERS =
      List.of("workshop", "kafka-exec.sh", "generate-test-data.sh");

  private static final String BUILT_FROM = "launcher.sources";

  // Nearly all of it is jars, which are compressed already.
  private static final Map<String, Boolean> NEW_ZIP =
      Map.of("create", true, "noCompression", true, "enablePosixFileAttributes", true);

  /** Returns what the instructor should know about its contents. */
  List<String> writeTo(Path archive) throws IOException {
    CourseFiles files = CourseFiles.of(workspace.root(), course);
    Path scratch = Files.createDirectories(workspace.scratchFolder());
    try {
      Path draft = scratch.resolve("bundle.zip");
      try (FileSystem zip = FileSystems.newFileSystem(draft, NEW_ZIP)) {
        fill(zip.getPath("kafka-workshop"), files.included(), scratch);
      }
      Files.createDirectories(archive.getParent());
      Files.move(draft, archive);
      return files.notes();
    } finally {
      StateFiles.delete(scratch);
    }
  }

  private void fill(Path top, Set<String> files, Path scratch) throws IOException {
    for (String name : files) {
      Files.createDirectories(top.resolve(name).getParent());
      Files.copy(workspace.root().resolve(name), top.resolve(name), COPY_ATTRIBUTES);
    }
    for (String name : SHELL_LAUNCHERS) {
      Files.setPosixFilePermissions(
          top.resolve(name), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    // Fresh stubs, whatever the instructor has written into theirs.
    for (Exercise exercise : course.exercises()) {
      Path folder = top.resolve("exercises").resolve(exercise.name());
      Stub.of(exercise).writeTo(folder);
      Files.writeString(folder.resolve("pom.xml"), Stub.pom(exercise));
      new Libraries(workspace, Fetching.ON_STANDARD_ERROR).of(exercise, exercise.solution());
    }
    Original.addTo(top, scratch);
    Downloads downloads = new Downloads(workspace, Fetching.ON_STANDARD_ERROR);
    downloads.names().forEach(downloads::folder);
    Path build = top.resolve(".workshop/build");
    for (String jars : List.of(Downloads.FOLDER, "lib")) {
      SourceTree.copy(
          Files.createDirectories(workspace.build().resolve(jars)), build.resolve(jars));
    }
    // Each line is a checksum and a name. One for a file that was left out would ask for Maven.
    Files.write(
        build.resolve(BUILT_FROM),
        Files.readAllLines(workspace.build().resolve(BUILT_FROM)).stream()
            .filter(line -> files.contains(line.substring(line.indexOf(' ') + 1)))
            .toList());
  }
}
