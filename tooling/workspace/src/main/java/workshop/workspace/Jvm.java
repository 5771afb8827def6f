package workshop.workspace;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import workshop.support.ClientJars;

/** The command line of a child JVM, on the JDK that runs this one. */
public final class Jvm {
  private final Workspace workspace;
  private final List<Path> classPath = new ArrayList<>();
  private final List<String> options = new ArrayList<>();

  /** A JVM whose class path is one of this project's runnable modules. */
  public Jvm(Workspace workspace, String artifactId) {
    this.workspace = workspace;
    classPath.add(workspace.jar(artifactId));
    options.add(optionsFile("jvm"));
    // The launcher may have chosen it, in place of one that is mounted "noexec".
    options.add("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"));
    options.add("-Dworkshop.root=" + workspace.root());
    options.add("-Dworkshop.build=" + workspace.build());
  }

  /** The JVM that a launcher script starts for this program. */
  public static Jvm asLaunched(Workspace workspace, ClassArchive program) {
    Jvm jvm = new Jvm(workspace, program.artifactId()).using(program);
    return jvm.options(jvm.optionsFile(program.name())).alsoOnClassPath(ClientJars.ofThisProcess());
  }

  private String optionsFile(String name) {
    return "@" + workspace.root().resolve("tooling/launcher/" + name + ".options");
  }

  /** Leaves out the optimising compiler, which in a short or idle run costs more than it gains. */
  public Jvm quickStart() {
    return options("-XX:TieredStopAtLevel=1");
  }

  /** Maps the classes from an archive, if that has been made, rather than loading each one. */
  public Jvm using(ClassArchive archive) {
    // Told of a missing archive, a JVM would also do without the JDK's own.
    Path file = archive.file(workspace);
    return Files.exists(file) ? options("-XX:SharedArchiveFile=" + file) : this;
  }

  public Jvm options(String... more) {
    options.addAll(List.of(more));
    return this;
  }

  /** Appends to the class path. An archive stays valid as long as its own jars come first. */
  public Jvm alsoOnClassPath(List<Path> more) {
    classPath.addAll(more);
    return this;
  }

  public Jvm firstOnClassPath(List<Path> more) {
    classPath.addAll(0, more);
    return this;
  }

  public ProcessBuilder running(String mainClass, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.add(mainClass);
    command.addAll(arguments);
    return new ProcessBuilder(command);
  }
}
