package workshop.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static workshop.cli.Checkout.assertRefusal;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import workshop.cli.Checkout;
import workshop.cli.Checkout.Result;
import workshop.support.Port;
import workshop.workspace.StateFiles;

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
  void theTableTranslatesEveryShellFeatureThatAPageUses() throws IOException {
    Pattern feature = Pattern.compile("^(?:[a-z]+ |[A-Z_]+=)| (?:\\| [a-z]+|[<>]|&&) ");
    Path root = launchers.checkout.root();
    try (Stream<Path> docs = Files.walk(root.resolve("docs"));
        Stream<Path> exercises = Files.walk(root.resolve("exercises"))) {
      List<String> used =
          Stream.concat(docs, exercises)
              .filter(file -> file.toString().endsWith(".md"))
              .flatMap(page -> StateFiles.read(page).replace("\\\n", "").lines())
              .filter(line -> line.startsWith("$ ") && !line.startsWith("$ docker"))
              .map(line -> line.substring(2).replaceAll("'[^']*'|\"[^\"]*\"", "''"))
              .flatMap(line -> feature.matcher(line).results())
              .map(found -> found.group().replaceFirst("[A-Z_]+=", "NAME=value COMMAND"))
              .distinct()
              .toList();
      assertThat(used).contains(" | grep ", "NAME=value COMMAND");
      assertThat(String.join("\n", table().keySet())).contains(used);
    }
  }

  @Test
  void theTablesTranslationsWork(@TempDir Path folder) throws IOException {
    Map<String, String> table = table();
    // Not in the workshop's folder, whose name PowerShell would take for a wildcard.
    String sent = Files.writeString(folder.resolve("sent.txt"), "Zoë 美咲\n").toString();
    Path read = folder.resolve("read.txt");
    String list = "./workshop.ps1 list";
    String tool = "./kafka-exec.ps1 kafka-console-";
    String script =
        String.join(
            "\n",
            "./kafka-exec.ps1 kafka-topics --create --topic table",
            table
                .get("COMMAND < FILE")
                .replace("FILE", sent)
                .replace("COMMAND", tool + "producer --topic table"),
            table
                .get("COMMAND > FILE")
                .replace("FILE", launchers.checkout.root().relativize(read).toString())
                .replace(
                    "COMMAND",
                    tool
                        + "consumer --topic table --partition 0 --offset 0 --max-messages 1 --timeout-ms 30000"),
            shown("cat", table.get("cat FILE").replace("FILE", read.toString())),
            shown("ls", table.get("ls FOLDER").replace("FOLDER", folder.toString())),
            shown(
                "grep",
                table
                    .get("COMMAND | grep PATTERN")
                    .replace("COMMAND", list)
                    .replace("PATTERN", "^0[12]-|DONE")),
            shown("head", table.get("COMMAND | head -4").replace("COMMAND", list)),
            shown("tail", table.get("COMMAND | tail -1").replace("COMMAND", list)),
            table
                .get("NAME=value COMMAND")
                .replace("COMMAND", "./workshop.ps1 cluster up")
                .replace("NAME", "WORKSHOP_BROKER_PORT")
                .replace("value", "wrong"),
            shown("left", "$env:WORKSHOP_BROKER_PORT"),
            table.get("export NAME=value").replace("NAME", "GREETING"),
            shown("export", "sh -c 'echo $GREETING'"),
            table
                .get("FIRST && SECOND")
                .replace("FIRST", "./workshop.ps1 hint 099")
                .replace("SECOND", "'went on'"),
            "Set-Alias mvn /bin/echo",
            shown("mvn", table.get("mvn -Dname.part=value")),
            "Set-Alias curl.exe '" + Launchers.where("curl") + "'",
            table
                .get("curl URL -d 'JSON'")
                .replace("JSON", "{\"id\": 1}")
                .replace("URL", "-s --noproxy '*' 127.0.0.1:PORT"),
            table.get("kill -9 PID").replace("PID", "$PID"),
            "'survived'");
    HttpServer echo = HttpServer.create(new InetSocketAddress(Port.LOOPBACK_ADDRESS, 0), 0);
    echo.createContext(
        "/",
        request -> {
          try (request) {
            request.sendResponseHeaders(200, 0);
            request.getRequestBody().transferTo(request.getResponseBody());
          }
        });
    echo.start();
    try {
      assertThat(type(script.replace(":PORT", ":" + echo.getAddress().getPort())).output())
          .contains(
              "cat: <Zoë 美咲>",
              "ls: <read.txt|sent.txt>",
              "left: <>",
              "export: <value>",
              "mvn: <-Dname.part=value>",
              "{\"id\": 1}")
          .containsPattern("grep: <01-[^|]*\\|02-[^|]*>")
          .containsPattern("head: <01-[^>]*\\|04-[^|]*>")
          .containsPattern("tail: <[^|]* done>")
          .containsPattern("WORKSHOP_BROKER_PORT.*wrong")
          .doesNotContain("went on", "survived");
    } finally {
      echo.stop(0);
    }
  }

  /** From what a page says to what the set-up page says to type. */
  private static Map<String, String> table() {
    String page = StateFiles.read(launchers.checkout.root().resolve("docs/reference/setup.md"));
    return Pattern.compile("(?m)^\\| `([^`]+)`.*? \\| `([^`]+)`")
        .matcher(page.substring(page.indexOf("## On Windows"), page.indexOf("## Other clusters")))
        .results()
        .collect(
            Collectors.toMap(
                row -> row.group(1).replace("\\|", "|"), row -> row.group(2).replace("\\|", "|")));
  }

  private static String shown(String label, String command) {
    return "'%s: <' + (@(%s) -join '|') + '>'".formatted(label, command);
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
