package workshop.checks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import workshop.checks.course.Exercise;
import workshop.support.SetupException;
import workshop.support.TopicSpec;

/** What an exercise must do. The check of {@code 01-basic-producer} is BasicProducerCheck. */
public interface Check {
  /** The topics that the program needs to find, the main one first. */
  List<TopicSpec> topics();

  /** States the behaviours, through {@link Run#behaviour}. */
  void judge(Run run);

  /** Shows the solution at work, for {@code ./workshop demo}. */
  void demonstrate(Demo demo);

  static Check of(Exercise exercise) {
    String name =
        Arrays.stream(exercise.name().split("-"))
            .skip(1)
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining("", "workshop.checks.exercises.", "Check"));
    try {
      return Class.forName(name).asSubclass(Check.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new SetupException(
          exercise.name() + " has no check.", "Add the public class " + name + ".");
    }
  }
}
