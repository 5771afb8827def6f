package workshop.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.request.ClassPrepareRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import workshop.checks.course.Exercise;
import workshop.checks.harness.Conditions;
import workshop.checks.verdict.Verdict;

/** Attaches as an IDE does, through the JDK's debugger interface. */
@Tag("maintainers")
class DebuggerIT {
  private static final Duration LONGER_THAN_A_CHECK_WAITS = Duration.ofSeconds(11);

  @Test
  void aCheckWaitsAtABreakpointAndThenPasses() throws Exception {
    Exercise exercise = SharedExaminer.COURSE.find("03");
    BlockingQueue<Integer> ports = new LinkedBlockingQueue<>();
    AtomicBoolean over = new AtomicBoolean();
    CompletableFuture<Verdict> verdict =
        CompletableFuture.supplyAsync(() ->
            SharedExaminer.get()
                .judge(exercise, exercise.solution(), new Conditions(over::get, ports::add)));
    try {
      int port = ports.poll(2, TimeUnit.MINUTES);
      VirtualMachine program =
          await().ignoreExceptions().until(() -> attach(port), Objects::nonNull);

      BreakpointEvent stopped =
          runTo(program, "workshop.deserialization.UserDeserializer", "createMapper");
      assertThat(stopped.location().sourceName()).isEqualTo("UserDeserializer.java");
      await()
          .during(LONGER_THAN_A_CHECK_WAITS)
          .atMost(Duration.ofMinutes(1))
          .until(() -> !verdict.isDone());
      program.dispose();

      assertThat(verdict.get(1, TimeUnit.MINUTES).passed()).as("%s", verdict.get()).isTrue();
    } finally {
      over.set(true);
      verdict.exceptionally(cancelled -> null).join();
    }
  }

  private static VirtualMachine attach(int port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(candidate -> candidate.name().endsWith("SocketAttach"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(Integer.toString(port));
    return connector.attach(arguments);
  }

  private static BreakpointEvent runTo(VirtualMachine program, String type, String method)
      throws InterruptedException {
    ClassPrepareRequest loading = program.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(type);
    loading.enable();
    while (true) {
      var events = Objects.requireNonNull(program.eventQueue().remove(60_000));
      for (Event event : events) {
        if (event instanceof BreakpointEvent breakpoint) {
          return breakpoint;
        } else if (event instanceof ClassPrepareEvent loaded) {
          var location = loaded.referenceType().methodsByName(method).get(0).location();
          program.eventRequestManager().createBreakpointRequest(location).enable();
        }
      }
      events.resume();
    }
  }
}
