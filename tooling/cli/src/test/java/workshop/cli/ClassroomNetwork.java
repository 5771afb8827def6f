package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import workshop.support.Port;
import workshop.support.Processes;

/**
 * Network namespaces for an instructor and for laptops, with a link between the instructor's and
 * each other one. Each lasts until the input of the process that holds it is closed.
 */
final class ClassroomNetwork implements AutoCloseable {
  static final String INSTRUCTOR = "10.77.0.1";

  /** The words that run a command on one machine, and the instructor's end of its link. */
  record Machine(List<String> enter, String link) {
    ProcessBuilder on(ProcessBuilder command) {
      command.command().addAll(0, enter);
      return command;
    }

    void shell(String script) {
      Checkout.run(on(new ProcessBuilder("sh", "-ec", script)).redirectErrorStream(true), "")
          .ofSuccess();
    }
  }

  private final List<Process> processes = new CopyOnWriteArrayList<>();
  private final ServerSocket window = new ServerSocket(0, 0, Port.LOOPBACK_ADDRESS);
  final Machine instructor;

  ClassroomNetwork() throws IOException {
    instructor = hold(new ProcessBuilder("unshare", "--map-root-user", "--net"), "lo");
    instructor.shell("ip address add " + INSTRUCTOR + "/32 dev lo");
  }

  Machine addLaptop() throws IOException {
    String link = "wifi" + processes.size();
    String subnet = "10.77." + processes.size();
    Machine laptop = hold(instructor.on(new ProcessBuilder("unshare", "--net")), link);
    instructor.shell(
        "ip link add %1$s type veth peer name eth0 netns %2$d; ip address add %3$s.1/24 dev %1$s; ip link set %1$s up"
            .formatted(link, processes.getLast().pid(), subnet));
    laptop.shell(
        "ip address add %1$s.2/24 dev eth0; ip link set eth0 up; ip route add default via %1$s.1"
            .formatted(subnet));
    return laptop;
  }

  /** While it is down, what the laptop sends gets no answer. */
  void setLink(Machine laptop, String upOrDown) {
    instructor.shell("ip link set " + laptop.link() + " " + upOrDown);
  }

  /** Returns a loopback port that leads to the instructor's, as the browser is in no namespace. */
  int forward(int port) {
    String relay =
        "exec 3<>/dev/tcp/%s/%d || exit; cat <&0 >&3 & cat <&3; kill $!"
            .formatted(INSTRUCTOR, port);
    inBackground(() -> {
      while (true) {
        Socket browser = window.accept();
        Process pipe = instructor.on(new ProcessBuilder("bash", "-c", relay)).start();
        processes.add(pipe);
        inBackground(() -> copy(browser.getInputStream(), pipe.getOutputStream()));
        inBackground(() -> copy(pipe.getInputStream(), browser.getOutputStream()));
      }
    });
    return window.getLocalPort();
  }

  private Machine hold(ProcessBuilder unshare, String link) throws IOException {
    unshare.command().addAll(List.of("sh", "-c", "ip link set lo up; echo up; exec cat"));
    Process holder = unshare.redirectErrorStream(true).start();
    processes.add(holder);
    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("up");
    return new Machine(
        List.of("nsenter", "--target=" + holder.pid(), "--user", "--net", "--preserve-credentials"),
        link);
  }

  private static long copy(InputStream from, OutputStream to) throws IOException {
    try (to) {
      byte[] buffer = new byte[8192];
      long total = 0;
      for (int count = from.read(buffer); count >= 0; count = from.read(buffer)) {
        to.write(buffer, 0, count);
        to.flush();
        total += count;
      }
      return total;
    }
  }

  /** It ends with a failure when its connection is closed. */
  private static void inBackground(Callable<?> work) {
    Thread.ofPlatform().daemon().start(new FutureTask<>(work));
  }

  @Override
  public void close() throws IOException {
    window.close();
    processes.forEach(process -> Processes.kill(process.toHandle()));
  }
}
