package workshop.springboot.given;

import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import workshop.support.Settings;

/** Gives Spring the workshop's settings. At work, environment variables would do that. */
public final class WorkshopSettings {
  private WorkshopSettings() {}

  public static void applyTo(SpringApplication application) {
    var source = new MapPropertySource("workshop", propertiesFrom(Settings.load()));
    application.addInitializers(
        context -> context.getEnvironment().getPropertySources().addFirst(source));

    // Spring Boot's shutdown hook works once in a JVM, and the drills start the application many
    // times in one. The context's own hook closes it in the same way.
    application.setRegisterShutdownHook(false);
    application.addInitializers(ConfigurableApplicationContext::registerShutdownHook);
  }

  private static Map<String, Object> propertiesFrom(Settings settings) {
    String payments = settings.topic("incoming-payments");
    String receipts = settings.prefixed("payment-receipts");
    String deadLetters = settings.prefixed("payments-dlt");
    settings.requireCluster(payments, receipts, deadLetters);

    Map<String, Object> values = new HashMap<>();
    values.put("topics.payments", payments);
    values.put("topics.receipts", receipts);
    values.put("topics.dead-letters", deadLetters);
    values.put("spring.kafka.consumer.group-id", settings.group("payments-service"));
    settings
        .clientProperties()
        .forEach((name, value) ->
            values.put(
                name.equals("bootstrap.servers")
                    ? "spring.kafka.bootstrap-servers"
                    : "spring.kafka.properties[" + name + "]",
                value));
    return values;
  }
}
