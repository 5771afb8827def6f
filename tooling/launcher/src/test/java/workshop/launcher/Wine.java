package workshop.launcher;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import workshop.checks.harness.ProgramLauncher;
import workshop.cli.Checkout.Result;
import workshop.workspace.FreePorts;
import workshop.workspace.StateFiles;
import workshop.workspace.Workspace;

/** The Windows JDK that {@code .ci/run} installs, in a Wine prefix of its own. */
final class Wine implements AutoCloseable {
  private static final Path ROOT = Workspace.current().root();
  private static final Path JDK = ROOT.resolve("target/ci-tools/windows/Library/lib/jvm");
  private static final Path JAVA_HOME = ROOT.resolve("tooling/launcher/src/test/resources/wine");

  final Path driveC;
  private final Path prefix;
  private final int port = FreePorts.range();

  Wine(Path prefix) throws IOException {
    this.prefix = Files.createDirectories(prefix);
    driveC = prefix.resolve("drive_c");
    // It stays for 60 idle seconds, as Wine would otherwise start its services again for each
    // command.
    run(prefix, Launchers.where("wineserver"), "-p60").ofSuccess();
    run(prefix, "wine", "wineboot", "--init").ofSuccess();
    String place = find("(security\\.provider\\.\\d+)=SunMSCAPI", "conf/security/java.security");
    Files.writeString(
        driveC.resolve("windows-random-first.security"),
        "security.provider.1=SunMSCAPI\n" + place + "=SUN\n");
  }

  /** The feature version, such as 24. */
  static String javaVersion() {
    return find("JAVA_VERSION=\"(\\d+)", "release");
  }

  private static String find(String pattern, String fileOfTheJdk) {
    Matcher found = Pattern.compile(pattern).matcher(StateFiles.read(JDK.resolve(fileOfTheJdk)));
    assertThat(found.find()).as("This test needs the JDK that .ci/run puts in " + JDK).isTrue();
    return found.group(1);
  }

  static void addJvmOptionsTo(Path workshop) throws IOException {
    Files.writeString(
        workshop.resolve("tooling/launcher/jvm.options"),
        Files.readString(JAVA_HOME.resolve("jvm.options")),
        APPEND);
  }

  /** Types at PowerShell, whose launchers then start the Windows JDK. */
  Result type(Path folder, String lines) {
    String script = lines + "\nexit $LASTEXITCODE";
    return run(
        folder, Launchers.where("pwsh"), "-NoProfile", "-NonInteractive", "-Command", script);
  }

  private Result run(Path folder, String... words) {
    ProcessBuilder command = ProgramLauncher.isolate(new ProcessBuilder(words));
    command.environment().keySet().removeIf(name -> name.endsWith("DISPLAY"));
    command
        .environment()
        .putAll(
            Map.of(
                "WINEPREFIX", prefix.toString(),
                "WINEDEBUG", "-all",
                // No drivers, which double the time to look at a file; no menus, .NET or browser.
                "WINEDLLOVERRIDES", "winedevice.exe,winemenubuilder.exe,mscoree,mshtml=d",
                "JAVA_HOME", JAVA_HOME.toString(),
                "WINDOWS_JDK", JDK.toString(),
                "LINUX_JDK", System.getProperty("java.home"),
                "LC_ALL", "C.UTF-8",
                "POWERSHELL_TELEMETRY_OPTOUT", "1",
                "WORKSHOP_BROKER_PORT", Integer.toString(port)));
    try {
      // Not a pipe, which Wine's services would inherit and keep open.
      Path output = Files.createTempFile(prefix, "output", null);
      command.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile());
      Process process = command.start();
      process.getOutputStream().close();
      int status = process.onExit().orTimeout(30, TimeUnit.MINUTES).join().exitValue();
      return new Result(status, StateFiles.read(output).replace("\r", "").strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Ends every process of this prefix, and of no other. */
  @Override
  public void close() {
    run(prefix, "wineserver", "-k");
    run(prefix, "wineserver", "-w");
    StateFiles.delete(prefix);
  }
}
