package workshop.checks.course;

import java.util.List;

/** One item of a course: an {@link Exercise}, or else an incident. */
public interface Lesson {
  /** Its folder's name. */
  String name();

  /** A heading for it, which gives no answer away. */
  String title();

  /** The Java source that judges it. */
  List<String> checkSources();
}
