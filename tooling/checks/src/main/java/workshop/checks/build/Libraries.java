package workshop.checks.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import workshop.checks.course.Exercise;
import workshop.checks.course.Sources;
import workshop.checks.course.Stub;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;
import workshop.workspace.maven.Downloads;
import workshop.workspace.maven.Fetching;
import workshop.workspace.maven.MavenResolution;
import workshop.workspace.maven.Pom;

/**
 * What an exercise's {@code pom.xml} puts on its class path. Maven is asked once for each version
 * of the pom. Its answer and the jars are kept in the build folder, and are valid on any machine.
 */
public record Libraries(Workspace workspace, Fetching fetching) {
  private static final String SOLUTION = "solution ";

  /** What every exercise has. */
  public static List<Path> standard(Workspace workspace) {
    return workspace.libraries("workshop-agent");
  }

  public List<Path> of(Exercise exercise, Sources sources) {
    List<Path> classPath = new ArrayList<>();
    for (String line : answerFor(pomOf(exercise, sources))) {
      classPath.add(
          line.startsWith(SOLUTION)
              ? withSolution(new Exercise(line.substring(SOLUTION.length()), workspace.root()))
                  .getLast()
              : workspace.build().resolve(line));
    }
    return classPath;
  }

  /** The solution's libraries, and last the folder of its classes, compiled on first use. */
  public List<Path> withSolution(Exercise exercise) {
    Sources solution = exercise.solution();
    List<Path> classPath = new ArrayList<>(of(exercise, solution));
    classPath.add(ClassCache.of(workspace, solution, classPath));
    return classPath;
  }

  /** An untouched stub has its solution's libraries, so one answer serves both. */
  private static Pom pomOf(Exercise exercise, Sources sources) {
    Pom own = Pom.in(sources.module());
    boolean untouched = sources.pom().equals(Stub.pom(exercise)) && !own.parent().addsLibraries();
    return untouched ? Pom.in(exercise.solutionFolder()) : own;
  }

  /** A line for each entry of the class path: a solution, or a jar's path in the build folder. */
  private List<String> answerFor(Pom pom) {
    if (!pom.addsLibraries() && !pom.parent().addsLibraries()) {
      return standard(workspace).stream().map(this::lineFor).toList();
    }
    List<Pom> modules = withWhatItNeeds(pom);
    Path answer = answerFile(modules);
    List<String> lines = StateFiles.read(answer).lines().toList();
    if (lines.isEmpty() || !lines.stream().allMatch(this::isAtHand)) {
      lines = askMaven(modules);
      // If the pom was saved meanwhile, the answer may be about either version.
      if (!answer.equals(answerFile(withWhatItNeeds(Pom.in(pom.folder()))))) {
        return answerFor(Pom.in(pom.folder()));
      }
      StateFiles.write(answer, String.join("\n", lines));
    }
    return lines;
  }

  private boolean isAtHand(String line) {
    return line.startsWith(SOLUTION) || Files.exists(workspace.build().resolve(line));
  }

  /** The workshop's own modules that this one depends on, and last itself. */
  private List<Pom> withWhatItNeeds(Pom pom) {
    List<Pom> modules = new ArrayList<>(List.of(pom));
    for (int i = 0; i < modules.size(); i++) {
      for (String name : modules.get(i).solutions()) {
        Pom solution = Pom.in(new Exercise(name, workspace.root()).solutionFolder());
        if (!solution.text().isEmpty() && !modules.contains(solution)) {
          modules.add(solution);
        }
      }
    }
    modules.add(modules.remove(0));
    modules.add(0, Pom.in(workspace.root().resolve("tooling/support")));
    return modules;
  }

  private Path answerFile(List<Pom> modules) {
    StringBuilder all = new StringBuilder(Pom.in(workspace.root()).text());
    modules.forEach(module -> all.append(module.text()).append(module.parent().text()));
    return home().resolve(UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)) + ".txt");
  }

  private List<String> askMaven(List<Pom> modules) {
    try {
      List<Path> folders = modules.stream().map(Pom::folder).toList();
      List<String> lines = new ArrayList<>();
      for (var artifact : MavenResolution.of(folders, workspace, fetching)) {
        lines.add(
            switch (artifact.group()) {
              case "workshop" -> lineFor(workspace.jar(artifact.id()));
              case "workshop.solutions" -> SOLUTION + artifact.id().replaceFirst("-solution$", "");
              default -> lineFor(keep(artifact));
            });
      }
      return lines;
    } catch (IOException e) {
      throw StateFiles.unusable(home(), e);
    }
  }

  /** A standard jar stays where the class archives know it. Any other is copied, for bundles. */
  private Path keep(MavenResolution.Artifact artifact) throws IOException {
    Path name = artifact.file().getFileName();
    for (Path jar : standard(workspace)) {
      if (jar.endsWith(name)) {
        return jar;
      }
    }
    Path jar = home().resolve(artifact.group()).resolve(name);
    if (!Files.exists(jar) || Files.mismatch(jar, artifact.file()) >= 0) {
      Path draft = home().resolve("." + UUID.randomUUID());
      Files.createDirectories(home().resolve(artifact.group()));
      try {
        Files.move(Files.copy(artifact.file(), draft), jar, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        StateFiles.sweep(draft);
      }
    }
    return jar;
  }

  private String lineFor(Path jar) {
    return workspace.build().relativize(jar).toString().replace('\\', '/');
  }

  private Path home() {
    return workspace.build().resolve(Downloads.FOLDER);
  }
}
