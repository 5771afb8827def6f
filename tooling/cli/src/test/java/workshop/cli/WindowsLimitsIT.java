package workshop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.TopicDeletionDisabledException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.agent.Protocol;
import workshop.checks.course.Stub;
import workshop.cli.Checkout.Result;
import workshop.cluster.PrivateBroker;
import workshop.support.NewTopics;
import workshop.workspace.Jvm;

/** What goes wrong on Windows and not under Wine, brought about on Linux. */
@Tag("maintainers")
@EnabledOnOs(OS.LINUX)
class WindowsLimitsIT {
  /** As /mnt/c in WSL: a folder cannot be renamed while a file in it is open. */
  private static final String RENAME =
      """
      #include <errno.h>
      #include <fcntl.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <string.h>
      #include <unistd.h>

      int rename(const char *from, const char *to) {
        char folder[4100], link[32];
        if (realpath(from, folder)) {
          strcat(folder, "/");
          for (int fd = 0; fd < 1024; fd++) {
            char file[4100] = "";
            sprintf(link, "/proc/self/fd/%d", fd);
            if (readlink(link, file, 4096) > 0 && strstr(file, folder) == file) {
              errno = EACCES;
              return -1;
            }
          }
        }
        return renameat(AT_FDCWD, from, AT_FDCWD, to);
      }
      """;

  @AutoClose static final Checkout checkout = Checkout.temporary();

  @Test
  void aBrokerOnAWindowsDriveRemovesNothing(@TempDir Path folder) throws Exception {
    String library = folder.resolve("rename.so").toString();
    var compile = new ProcessBuilder("gcc", "-shared", "-fPIC", "-o", library, "-x", "c", "-");
    Checkout.run(compile.redirectErrorStream(true), RENAME).ofSuccess();

    runWith(library, "cluster", "up").ofSuccess();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", "127.0.0.1:" + checkout.port))) {
      NewTopics.create(admin, new NewTopic("stays", 1, (short) 1)).get();
      assertThatThrownBy(() -> admin.deleteTopics(List.of("stays")).all().get())
          .hasCauseInstanceOf(TopicDeletionDisabledException.class);
    }
    assertRefusal(runWith(library, "lab", "compaction"), "/mnt/c", "Linux home folder");
  }

  private static Result runWith(String library, String... arguments) {
    ProcessBuilder command = checkout.command(arguments);
    command.environment().put("LD_PRELOAD", library);
    return Checkout.run(command, "");
  }

  @Test
  void withNoRocksDbForTheMachineThereIsNoVerdict() throws IOException {
    checkout.solve("17");
    Path program = Stub.filesToEdit(checkout.exercise("17")).get(0);
    String onArm =
        """
        System.setProperty("os.name", "Windows 11");
        System.setProperty("os.arch", "aarch64");
        """;
    Files.writeString(
        program,
        Files.readString(program).replace("configure(config,", onArm + "configure(config,"));

    Result result = checkout.run("check", "17");
    assertThat(result.output())
        .contains("RocksDB", "Windows on ARM", "WSL")
        .doesNotContain("Exception");
    assertThat(result.status()).isEqualTo(2);
  }

  /** On Windows, that would hang any other thread that loads a native library, such as zstd. */
  @Test
  void noThreadWaitsOnAPipedStandardInputBesideAProgramOrABroker() throws Exception {
    String self = Long.toString(ProcessHandle.current().pid());
    String idle = Idle.class.getName();
    Process checked = start("workshop.agent.Agent", self);
    Process run = start("workshop.agent.ChildMain", self, "true", idle);
    try (var _ = PrivateBroker.start(checkout.workspace)) {
      new PrintStream(checked.getOutputStream(), true, UTF_8)
          .println(Protocol.Command.RUN + Protocol.SEPARATOR + idle);
      for (Process program : List.of(checked, run)) {
        assertThat(program.inputReader(UTF_8).lines().anyMatch("idle"::equals)).isTrue();
      }
      assertThat(
              ProcessHandle.current()
                  .children()
                  .filter(jvm -> Running.commandLineOf(jvm).contains(checkout.root().toString()))
                  .map(WindowsLimitsIT::threadsOf))
          .hasSize(3)
          .allSatisfy(threads ->
              assertThat(threads).contains("\"main\"").doesNotContain("FileInputStream.read"));
    } finally {
      checked.destroyForcibly();
      run.destroyForcibly();
    }
  }

  private static Process start(String mainClass, String... arguments) throws Exception {
    Path tests = Path.of(Idle.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return new Jvm(checkout.workspace, "workshop-agent")
        .alsoOnClassPath(List.of(tests))
        .running(mainClass, List.of(arguments))
        .start();
  }

  private static String threadsOf(ProcessHandle jvm) {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    return Checkout.run(new ProcessBuilder(jcmd, Long.toString(jvm.pid()), "Thread.print"), "")
        .ofSuccess();
  }

  static final class Idle {
    public static void main(String[] args) throws InterruptedException {
      System.out.println("idle");
      new CountDownLatch(1).await();
    }
  }
}
