package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;

/** The PowerShell launchers, saved with CRLF, typed at pwsh, on brokers set up as for Windows. */
@Tag("maintainers")
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The shared copy is built by a shell launcher.")
class PowerShellIT {
  private static Launchers launchers;

  @BeforeAll
  static void startACluster() throws IOException {
    launchers = Launchers.built();
    for (String name : new String[] {"workshop", "kafka-exec", "tooling/launcher/launch"}) {
      Path script = launchers.checkout.root().resolve(name + ".ps1");
      Files.writeString(script, Files.readString(script).replaceAll("\\R", "\r\n"));
    }
    assertThat(type("./workshop.ps1 cluster up").output()).startsWith("Kafka is ready");
  }

  @AfterAll
  static void stopIt() {
    launchers.checkout.close();
  }

  @Test
  void argumentsAndPipedTextArriveAsTheyWereTyped() {
    String address = "127.0.0.1:" + launchers.checkout.port;
    Result result =
        type(
            """
            ./kafka-exec.ps1 'kafka-topics --create --topic "typed"'
            'k:Zoë "美咲"', 'l:two' | ./kafka-exec.ps1 kafka-console-producer --topic typed `
              --reader-property parse.key=true --reader-property key.separator=:
            $read = ./kafka-exec.ps1 kafka-console-consumer --topic typed --from-beginning `
              --bootstrap-server %s,%s --max-messages 2 `
              --formatter-property print.key=true --formatter-property 'key.separator= "é" \\'
            $read | ForEach-Object { "<$_>" }
            ./generate-test-data.ps1 deserialization --count 3
            "left: [$env:WORKSHOP_COMMAND]"
            """
                .formatted(address, address));

    assertThat(result.output())
        .contains(
            "<k \"é\" \\Zoë \"美咲\">", "<l \"é\" \\two>", "3 records acknowledged", "left: []");
    assertThat(result.status()).isZero();
  }

  @Test
  void theExitStatusIsTheCommands() {
    assertThat(type("./workshop.ps1 check 01").status()).isEqualTo(1);
    assertRefusal(type("./workshop.ps1 check 099"), "no exercise \"099\"");
    Result run = type("./workshop.ps1 run 05 --solution -- non-blocking 7");
    assertThat(run.output().lines()).filteredOn(line -> line.contains("offset")).hasSize(7);
    assertThat(run.status()).isZero();
  }

  @Test
  void whatWouldCrashABrokerOnWindowsIsRefusedWithAnotherWay() {
    assertRefusal(type("./workshop.ps1 lab compaction"), "WSL", "docker compose up");
    Result deletion =
        type(
            """
            ./kafka-exec.ps1 kafka-topics --create --topic stays
            ./kafka-exec.ps1 kafka-topics --delete --topic stays
            """);
    assertThat(deletion.output()).contains("Windows", "down --volumes").doesNotContain("\tat ");
    assertThat(deletion.status()).isEqualTo(1);

    Result lab = type("./workshop.ps1 lab segments");
    assertThat(lab.output()).contains("temporary cluster", "The lab is over");
    assertThat(lab.status()).isZero();
  }

  @Test
  void aChangedSourceCallsForABuild() throws IOException {
    Path added = launchers.checkout.root().resolve("tooling/labs/src/main/new.txt");
    try {
      Files.writeString(added, "");
      assertRefusal(type("./workshop.ps1 list"), "no mvn on PATH", "new.txt");
    } finally {
      Files.delete(added);
    }
    assertThat(type("./workshop.ps1 list").output()).startsWith("01-basic-producer");
  }

  @Test
  void clientJarsAreOnTheClassPath(@TempDir Path folder) throws IOException {
    Launchers.assertLogsInWithAJar(pwsh("./generate-test-data.ps1 sales"), folder);
  }

  @Test
  void namesAMissingJava() {
    assertRefusal(type("$env:JAVA_HOME = 'nowhere'; ./workshop.ps1"), "nowhere", "Install JDK 25");
  }

  @Test
  void aProgramEndsWithItsLaunchersJvm(@TempDir Path folder) throws IOException {
    Path output = folder.resolve("output");
    Process shell = pwsh("./workshop.ps1 run 1 --solution").redirectOutput(output.toFile()).start();
    shell.getOutputStream().close();
    try {
      await()
          .atMost(Duration.ofSeconds(60))
          .untilAsserted(() -> assertThat(output).content().contains("Message 1"));
      shell.children().forEach(ProcessHandle::destroyForcibly);
      await()
          .atMost(Duration.ofSeconds(20))
          .untilAsserted(() ->
              assertThat(launchers.checkout.processes()).allMatch(it -> it.contains("BrokerMain")));
    } finally {
      shell.destroyForcibly();
    }
  }

  private static Result type(String lines) {
    return Checkout.run(pwsh(lines), "");
  }

  private static ProcessBuilder pwsh(String lines) {
    // Legacy is the way in which Windows PowerShell 5.1 passes arguments to a program.
    String script = "$PSNativeCommandArgumentPassing = 'Legacy'\n" + lines + "\nexit $LASTEXITCODE";
    ProcessBuilder command =
        launchers.command(
            Launchers.where("pwsh"), "-NoProfile", "-NonInteractive", "-Command", script);
    command.environment().put("LC_ALL", "C.UTF-8");
    command.environment().put("WORKSHOP_AS_ON_WINDOWS", "true");
    return Launchers.withoutMaven(command).directory(launchers.checkout.root().toFile());
  }
}
