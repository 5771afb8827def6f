package workshop.testing;

import com.github.dockerjava.api.model.PortBinding;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.testcontainers.kafka.KafkaContainer;

@EnabledIfSystemProperty(
    named = "workshop.image",
    matches = ".+",
    disabledReason = "It needs -Ptestcontainers, and a Docker engine.")
class ShelfUpdaterContainerIT extends ShelfUpdaterOnABroker {
  @AutoClose
  static final KafkaContainer KAFKA =
      new KafkaContainer(System.getProperty("workshop.image"))
          // By default, the port is published on every network interface.
          .withCreateContainerCmdModifier(command ->
              command.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::9092")));

  @BeforeAll
  static void startKafka() {
    KAFKA.start();
  }

  @Override
  String bootstrapServers() {
    return KAFKA.getBootstrapServers();
  }
}
