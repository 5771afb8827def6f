package workshop.labs.page;

import java.util.Arrays;

/** What a page needs to be running before its first command. */
public enum ClusterKind {
  ANY("any", 1),
  TUNED("tuned", 1),
  CLEANING("cleaning", 1),
  FILES("files", 1),
  THREE("3", 3),
  NONE("none", 0);

  private final String word;
  private final int brokers;

  ClusterKind(String word, int brokers) {
    this.word = word;
    this.brokers = brokers;
  }

  static ClusterKind named(String word) {
    return Arrays.stream(values())
        .filter(kind -> kind.word.equals(word))
        .findFirst()
        .orElseThrow(() ->
            new IllegalArgumentException("A cluster is any, tuned, cleaning, files, 3 or none."));
  }

  public int brokers() {
    return brokers;
  }
}
