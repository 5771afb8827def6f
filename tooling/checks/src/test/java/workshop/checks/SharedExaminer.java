package workshop.checks;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import workshop.checks.catalogue.Entry;
import workshop.checks.course.Course;
import workshop.checks.course.Exercise;
import workshop.checks.harness.CheckBroker;
import workshop.checks.harness.Examiner;
import workshop.cluster.PrivateBroker;
import workshop.workspace.Workspace;

/** One examiner for all of this module's tests: on a local broker, or in a container. */
public final class SharedExaminer {
  private static final Workspace WORKSPACE =
      Workspace.current().withState(Workspace.current().build().resolve("checks-state"));

  static final Course COURSE = Course.in(WORKSPACE.root());

  private static Examiner examiner;

  private SharedExaminer() {}

  /** All of them, or those that {@code -Dexercises=1,4} names. */
  public static List<Exercise> exercises() {
    String chosen = System.getProperty("exercises", "");
    return chosen.isEmpty()
        ? COURSE.exercises()
        : List.of(chosen.split(",")).stream().map(COURSE::find).toList();
  }

  /** For a test in a solution's module, which is skipped if {@code -Dexercises} leaves it out. */
  public static Exercise ofThisModule() {
    Exercise exercise = COURSE.find(Path.of("").toAbsolutePath().toString());
    assumeTrue(exercises().contains(exercise), "-Dexercises leaves it out");
    return exercise;
  }

  /** Those of {@link #exercises} that have a check. */
  public static List<Exercise> checked() {
    return exercises().stream().filter(Exercise::hasCheck).toList();
  }

  /** All of them, or those whose headings {@code -Dentries=REGEX} matches a part of. */
  static List<Entry> chosen(List<Entry> entries) {
    Pattern chosen = Pattern.compile(System.getProperty("entries", ""));
    return entries.stream().filter(entry -> chosen.matcher(entry.toString()).find()).toList();
  }

  /** For a test with its own cluster, which then ends with this process at the latest. */
  public static synchronized Workspace scratchWorkspace() {
    PrivateBroker.rehearse(WORKSPACE);
    Examiner.rehearse(WORKSPACE);
    return WORKSPACE.withState(WORKSPACE.scratchFolder());
  }

  static synchronized Examiner get() {
    if (examiner == null) {
      String image = System.getProperty("workshop.image");
      if (image != null) {
        ContainerBroker.requireEngine();
      }
      PrivateBroker.rehearse(WORKSPACE);
      Examiner.rehearse(WORKSPACE);
      examiner =
          new Examiner(
              WORKSPACE,
              () ->
                  image == null
                      ? CheckBroker.local(WORKSPACE)
                      : ContainerBroker.start(image, WORKSPACE));
      Runtime.getRuntime().addShutdownHook(new Thread(examiner::close));
    }
    return examiner;
  }
}
