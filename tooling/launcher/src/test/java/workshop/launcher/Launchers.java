package workshop.launcher;

import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import workshop.checks.course.Stub;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;
import workshop.cli.VendorJar;
import workshop.support.ClientJars;
import workshop.support.Port;
import workshop.support.Processes;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** A copy that its own launcher has built. That takes a minute, so the tests share it. */
final class Launchers {
  private static final Path HOME = Workspace.current().build().resolve("launcher-tests");
  private static final Path FEW_PROGRAMS = HOME.resolve("bin");
  private static Launchers shared;

  final Checkout checkout;
  final Result withNoMaven;
  final Result firstStart;
  final String firstMavenLog;
  final List<String> firstJars;

  private Launchers() throws IOException {
    StateFiles.delete(HOME);
    Files.createDirectories(FEW_PROGRAMS);
    for (String program :
        List.of(
            "bash",
            "chmod",
            "dirname",
            "find",
            "grep",
            "ls",
            "mktemp",
            "readlink",
            "rm",
            "setsid",
            "sh",
            "stty")) {
      if (!program.equals("setsid") || System.getProperty("os.name").equals("Linux")) {
        Files.createSymbolicLink(FEW_PROGRAMS.resolve(program), Path.of(where(program)));
      }
    }
    checkout = new Checkout(HOME.resolve("my atelier é [1]"));
    Files.writeString(Stub.filesToEdit(checkout.exercise("2")).get(0), "class {");
    Files.writeString(checkout.exercise("3").folder().resolve("pom.xml"), "<broken");
    withNoMaven = run("workshop", "list");
    killABuild();
    firstStart = Checkout.run(command(script("workshop")), "");
    Path build = checkout.root().resolve(".workshop/build");
    firstMavenLog = StateFiles.read(build.resolve("maven.log"));
    firstJars = List.of(build.resolve("lib").toFile().list());
    checkout.close();
  }

  static synchronized Launchers built() throws IOException {
    if (shared == null) {
      shared = new Launchers();
    }
    return shared;
  }

  /** Leaves what a power cut would: a jar that is half copied, and newer than its original. */
  private void killABuild() throws IOException {
    Path jar = checkout.root().resolve(".workshop/build/lib/workshop-support-1.jar");
    Process launcher = command(script("workshop"), "list").redirectOutput(Redirect.DISCARD).start();
    try {
      await().atMost(Duration.ofMinutes(5)).until(() -> Files.exists(jar));
    } finally {
      Processes.kill(launcher.toHandle());
      launcher.onExit().join();
    }
    String clients =
        Path.of(Admin.class.getProtectionDomain().getCodeSource().getLocation().getPath())
            .getFileName()
            .toString();
    Files.writeString(jar.resolveSibling(clients), "PK");
  }

  String script(String name) {
    return checkout.root().resolve(name).toString();
  }

  /** From another folder than the workshop's, and in the locale that a container has. */
  ProcessBuilder command(String... words) {
    ProcessBuilder command = checkout.here(new ProcessBuilder(words)).directory(HOME.toFile());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command.environment().put("LC_ALL", "C");
    command.environment().put("POWERSHELL_TELEMETRY_OPTOUT", "1");
    return command;
  }

  /** Runs a shell launcher where there is no Maven. */
  Result run(String launcher, String... arguments) {
    ProcessBuilder command = command(script(launcher));
    command.command().addAll(List.of(arguments));
    return Checkout.run(withoutMaven(command), "");
  }

  static ProcessBuilder withoutMaven(ProcessBuilder command) {
    command.environment().put("PATH", FEW_PROGRAMS.toString());
    return command;
  }

  /** Needs no broker: a client loads its login module, then its truststore, and then connects. */
  static void assertLogsInWithAJar(ProcessBuilder client, Path folder) throws IOException {
    Path jar = VendorJar.buildIn(folder);
    try (var silent = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      String login =
          VendorJar.LOGIN.replace("SASL_PLAINTEXT", "SASL_SSL")
              + "ssl.truststore.location=absent.p12";
      client
          .environment()
          .put(
              "WORKSHOP_CLIENT_CONFIG",
              Files.writeString(folder.resolve("client"), login).toString());
      client
          .environment()
          .put("KAFKA_BOOTSTRAP_SERVERS", Port.LOOPBACK + ":" + silent.getLocalPort());
      assertRefusal(Checkout.run(client, ""), "login module in sasl.jaas.config was not found");

      client.environment().put(ClientJars.VARIABLE, jar.getParent() + "/*");
      assertRefusal(Checkout.run(client, ""), "absent.p12 does not exist");
    }
  }

  static String where(String program) {
    Result found = Checkout.run(new ProcessBuilder("sh", "-c", "command -v " + program), "");
    if (found.status() != 0) {
      throw new AssertionError("This test needs " + program + " on PATH. See CONTRIBUTING.md.");
    }
    return found.output();
  }
}
