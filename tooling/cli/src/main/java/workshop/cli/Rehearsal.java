package workshop.cli;

/** Makes the class archives after a build, by running each kind of JVM once. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void main(String[] args) {}
}
