package workshop.checks.drills;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import workshop.agent.drills.Channel;
import workshop.agent.drills.Channel.Message;
import workshop.agent.drills.Channel.Signal;
import workshop.checks.harness.Collaborator;
import workshop.checks.harness.ProgramLauncher;
import workshop.support.Port;
import workshop.support.Processes;

/** A JVM that runs one instance of the program after another, and the service that they call. */
final class Host implements AutoCloseable {
  private final ServerSocket listener;
  private final Process process;
  private final Collaborator service = new Collaborator(this::receive);
  private final CompletableFuture<Channel> channel = new CompletableFuture<>();
  private volatile @Nullable Instance tenant;

  Host(ProgramLauncher launcher, Path classes) {
    try {
      listener = new ServerSocket(0, 1, Port.LOOPBACK_ADDRESS);
      process =
          launcher
              .host(List.of(Integer.toString(listener.getLocalPort()), classes.toString()))
              .redirectErrorStream(true)
              .redirectOutput(Redirect.DISCARD)
              .start();
    } catch (IOException e) {
      service.close();
      throw new UncheckedIOException(e);
    }
    Thread reader = new Thread(this::read, "drill-host");
    reader.setDaemon(true);
    reader.start();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  boolean isIdle() {
    return tenant == null && channel.isDone() && isAlive();
  }

  /** Whether it is about to be idle, or to end. */
  boolean isGettingReady() {
    Instance current = tenant;
    return isAlive() && (current == null ? !channel.isDone() : !current.isRunning());
  }

  void run(Instance instance, Map<String, String> properties, List<String> command) {
    tenant = instance;
    send(Signal.SET, List.of("WORKSHOP_SERVICE_URL", service.url()));
    properties.forEach((name, value) -> send(Signal.SET, List.of(name, value)));
    send(Signal.RUN, command);
  }

  void send(Signal signal, List<?> fields) {
    channel.join().send(signal, fields);
  }

  private void receive(Collaborator.Call call) {
    Instance current = tenant;
    if (current == null) {
      call.fail();
    } else {
      current.receive(call);
    }
  }

  private void read() {
    try (Socket socket = listener.accept()) {
      channel.complete(new Channel(socket));
      while (true) {
        Message message = channel.join().receive();
        Instance current = tenant;
        if (message.signal() == Signal.IDLE) {
          tenant = null;
        } else if (current != null) {
          current.receive(message);
        }
      }
    } catch (IOException ended) {
      int status = process.onExit().join().exitValue();
      Instance current = tenant;
      if (current != null) {
        current.ended(status);
      }
    }
  }

  @Override
  public void close() {
    Processes.kill(process.toHandle());
    process.onExit().join();
    service.close();
    try {
      listener.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
