package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import workshop.checks.course.Stub;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;

/** The launchers on a company's laptop: JVM options in variables, shims, links and mounts. */
@Tag("maintainers")
@EnabledOnOs(OS.LINUX)
class EnvironmentIT {
  private static final String SECRET = "-Djavax.net.ssl.trustStorePassword=hunter2";
  private static final String MAIN =
      """
      package workshop.basicproducer;
      class BasicProducer {
        void main() {
          long megabytes = Runtime.getRuntime().maxMemory() >> 20;
          System.out.println(System.getProperty("proxy") + " " + (megabytes <= 64));
        }
      }
      """;

  private static Launchers launchers;

  @TempDir Path folder;

  @BeforeAll
  static void build() throws IOException {
    launchers = Launchers.built();
  }

  @Test
  void optionsForEveryJvmReachTheProgramAndBreakNothing() throws IOException {
    Path hosts = Files.writeString(folder.resolve("hosts"), "::1 localhost\n127.0.0.1 localhost\n");
    Map<String, String> variables =
        Map.of(
            "JAVA_TOOL_OPTIONS",
            "-XX:+UseG1GC -Dproxy=kept " + SECRET,
            "JDK_JAVA_OPTIONS",
            "-Djava.net.preferIPv6Addresses=true -Djdk.net.hosts.file=" + hosts,
            "_JAVA_OPTIONS",
            "-Xmx64m -XX:+UseParallelGC");
    Path file = Stub.filesToEdit(launchers.checkout.exercise("1")).getFirst();
    String stub = Files.readString(file);
    String list = "kafka-topics --list --bootstrap-server localhost:" + launchers.checkout.port;
    try {
      Files.writeString(file, MAIN);
      run(variables, "workshop", "cluster", "up").ofSuccess();

      assertThat(run(variables, "workshop", "run", "1").ofSuccess()).contains("kept true");
      assertThat(run(variables, "kafka-exec.sh", list).ofSuccess()).contains("test-topic");
      String lab = run(variables, "workshop", "lab", "groups").ofSuccess();
      assertThat(lab.substring(lab.indexOf("$ ./"))).doesNotContain("Picked up");
      assertOnlyItsOwnJvmRepeatsTheSecret(run(variables, "workshop", "cluster", "logs", "broker"));
      assertOnlyItsOwnJvmRepeatsTheSecret(run(variables, "workshop", "check", "2", "--solution"));
    } finally {
      Files.writeString(file, stub);
      launchers.checkout.close();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS, workshop",
    "_JAVA_OPTIONS, workshop",
    "JDK_JAVA_OPTIONS, workshop.ps1"
  })
  void anOptionThatStopsJavaIsNamedWithItsVariable(String variable, String launcher) {
    Result result = run(Map.of(variable, SECRET + " -Xss1k"), launcher, "doctor");

    assertRefusal(result, variable, "stack size");
    assertThat(result.output()).doesNotContain("hunter2");
  }

  @Test
  void powerShellLeavesTheSessionsVariablesAsTheyWere() {
    String script =
        "& '%s' list; \"after: $env:_JAVA_OPTIONS\"".formatted(launchers.script("workshop.ps1"));
    ProcessBuilder command =
        launchers.command(Launchers.where("pwsh"), "-NoProfile", "-Command", script);
    command
        .environment()
        .putAll(Map.of("_JAVA_OPTIONS", "-XX:+UseG1GC -Xmx8m", "LC_ALL", "C.UTF-8"));

    assertThat(Checkout.run(command, "").output())
        .contains("01-basic-producer", "after: -XX:+UseG1GC -Xmx8m");
  }

  @Test
  void aTemporaryFolderThatIsMountedNoexecIsNotUsed() {
    assertThat(compressWithNoexecOn(folder).ofSuccess()).contains("13-producer-tuning passes");
  }

  @Test
  void withNoOtherFolderThatIsNamedAndTheProgramIsNotBlamed() {
    Path own = launchers.checkout.root().resolve(".workshop/build/tmp");

    Result result = compressWithNoexecOn(folder, own);

    assertThat(result.output()).contains(own.toString(), "noexec").doesNotContain("FAIL");
    assertThat(result.status()).isEqualTo(2);
  }

  private Result compressWithNoexecOn(Path... mounted) {
    String mount = "mount -t tmpfs -o noexec tmpfs \"$0\" && exec \"$@\"";
    ProcessBuilder command =
        launchers.command(launchers.script("workshop"), "check", "13", "--solution");
    command.environment().put("_JAVA_OPTIONS", "-Djava.io.tmpdir=" + folder);
    for (Path each : mounted) {
      command.command().addAll(0, List.of("sh", "-c", mount, each.toString()));
    }
    command.command().addAll(0, List.of("unshare", "--map-root-user", "--mount"));
    return Checkout.run(command, "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"workshop", "kafka-exec.sh", "generate-test-data.sh", "workshop.ps1"})
  void aLauncherWorksThroughAChainOfLinks(String launcher) throws IOException {
    Files.createSymbolicLink(folder.resolve("first"), Path.of(launchers.script(launcher)));
    Path link = Files.createSymbolicLink(folder.resolve(launcher), Path.of("first"));

    assertThat(run(Map.of(), link.toString(), "--help").ofSuccess()).containsIgnoringCase("usage");
  }

  @ParameterizedTest
  @ValueSource(strings = {"workshop", "workshop.ps1"})
  void aChangeOfJdkBehindAShimIsSeen(String launcher) throws IOException {
    Path chosen = folder.resolve("chosen");
    script(folder.resolve("shims/bin/java"), "exec '" + chosen + "/bin/java' \"$@\"");
    script(
        folder.resolve("old/bin/java"),
        "echo ' java.home = " + folder + "/old'; echo jdk.compiler@17");
    Map<String, String> variables = Map.of("JAVA_HOME", folder.resolve("shims").toString());

    Files.createSymbolicLink(chosen, Path.of(System.getProperty("java.home")));
    assertThat(run(variables, launcher, "list").ofSuccess()).contains("01-basic-producer");
    Files.delete(chosen);
    Files.createSymbolicLink(chosen, folder.resolve("old"));

    assertRefusal(run(variables, launcher, "list"), "not a JDK of version 25 or later");
  }

  /** A JVM prints the variables as it starts, and no option turns that off. */
  private static void assertOnlyItsOwnJvmRepeatsTheSecret(Result result) {
    assertThat(result.ofSuccess()).containsOnlyOnce("hunter2");
  }

  private static void script(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh\n" + text + "\n").toFile().setExecutable(true))
        .isTrue();
  }

  private static Result run(Map<String, String> variables, String launcher, String... arguments) {
    ProcessBuilder command = launchers.command(launchers.script(launcher));
    if (launcher.endsWith(".ps1")) {
      command.command().addAll(0, List.of(Launchers.where("pwsh"), "-NoProfile", "-File"));
      command.environment().put("LC_ALL", "C.UTF-8");
    }
    command.command().addAll(List.of(arguments));
    command.environment().putAll(variables);
    return Checkout.run(command, "");
  }
}
