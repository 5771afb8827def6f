package workshop.incidents.services;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import workshop.support.MetricsFile;
import workshop.support.Platform;
import workshop.support.Processes;
import workshop.support.Settings;

/** One instance of a service. It logs to standard output, and ends with its supervisor. */
public final class ServiceMain {
  /** The variable with the supervisor's address. A command line is no place for its secret. */
  public static final String SUPERVISOR = "WORKSHOP_SUPERVISOR";

  /** In the instance's folder. Its removal asks for a graceful shutdown. */
  public static final String SETTINGS = "settings.properties";

  /** What a program is given. */
  record Context(String name, Properties settings, String address, BooleanSupplier running) {
    Wire connect() throws IOException {
      return Wire.connect(address);
    }

    String own(String setting) {
      return settings.getProperty("shop." + setting, "");
    }

    Properties client() {
      Properties client = new Properties();
      settings.entrySet().stream()
          .filter(setting -> !setting.getKey().toString().startsWith("shop."))
          .forEach(setting -> client.put(setting.getKey(), setting.getValue()));
      return client;
    }
  }

  private ServiceMain() {}

  /** Arguments: the supervisor's process id, the service, and the instance's folder. */
  public static void main(String[] args) {
    Platform.ignoreUsersLocale();
    Processes.whenEnded(Long.parseLong(args[0]), Processes::halt);
    Path folder = Path.of(args[2]);
    AtomicBoolean running = new AtomicBoolean(true);
    Processes.when(
        () -> {
          new MetricsFile(folder).answerIfAsked();
          return !Files.exists(folder.resolve(SETTINGS));
        },
        () -> running.set(false));
    try {
      Context context =
          new Context(
              String.valueOf(folder.getFileName()),
              Settings.readProperties(folder.resolve(SETTINGS)),
              Settings.alone(SUPERVISOR).orElseThrow(),
              running::get);
      switch (args[1]) {
        case "billing" -> new Billing(context).run();
        case "checkout" -> Checkout.run(context);
        default -> Importer.run(context);
      }
      System.exit(0);
    } catch (IOException | RuntimeException e) {
      System.out.println("ERROR " + e);
      for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
        System.out.println("ERROR Caused by: " + cause);
      }
      System.exit(1);
    }
  }
}
