package workshop.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** No public method lists virtual threads, so the JVM needs {@link #JVM_OPTION}. */
public final class VirtualThreads {
  public static final String JVM_OPTION = "--add-opens=java.base/jdk.internal.vm=ALL-UNNAMED";

  private VirtualThreads() {}

  public static List<Thread> alive() {
    try {
      List<Thread> found = new ArrayList<>();
      Object root =
          Class.forName("jdk.internal.vm.ThreadContainers").getMethod("root").invoke(null);
      collect(root, found);
      return found;
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This JDK's virtual threads cannot be listed", e);
    }
  }

  private static void collect(Object container, List<Thread> found)
      throws ReflectiveOperationException {
    for (Object member : ask(container, "threads")) {
      if (member instanceof Thread thread && thread.isVirtual() && !isTheJdks(thread)) {
        found.add(thread);
      }
    }
    for (Object child : ask(container, "children")) {
      collect(child, found);
    }
  }

  /** It serves the sockets of all other virtual threads, and never ends. */
  private static boolean isTheJdks(Thread thread) {
    return thread.getName().startsWith("SubPoller-");
  }

  private static List<?> ask(Object container, String method) throws ReflectiveOperationException {
    Class<?> type = Class.forName("jdk.internal.vm.ThreadContainer");
    return ((Stream<?>) type.getMethod(method).invoke(container)).toList();
  }
}
