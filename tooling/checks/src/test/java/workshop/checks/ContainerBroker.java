package workshop.checks;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.kafka.KafkaContainer;
import workshop.checks.harness.CheckBroker;
import workshop.cluster.BrokerSettings;
import workshop.support.Port;
import workshop.support.SetupException;
import workshop.workspace.Workspace;

/** Testcontainers' Kafka, with the workshop's broker settings. */
final class ContainerBroker {
  private static final int KAFKA_PORT = 9092;

  private ContainerBroker() {}

  static CheckBroker start(String image, Workspace workspace) {
    KafkaContainer container =
        new KafkaContainer(image)
            .withEnv(BrokerSettings.environment(workspace, 1))
            // Testcontainers would publish the port on every interface.
            .withCreateContainerCmdModifier(command ->
                command
                    .getHostConfig()
                    .withPortBindings(
                        new PortBinding(
                            Ports.Binding.bindIp(Port.LOOPBACK), ExposedPort.tcp(KAFKA_PORT))));
    container.start();
    return new CheckBroker(container.getBootstrapServers(), container::isRunning, container::stop);
  }

  /** Fails rather than skips: a green build must mean that the checks ran. */
  static void requireEngine() {
    if (!DockerClientFactory.instance().isDockerAvailable()) {
      throw new SetupException(
          "-Ptestcontainers needs a Docker engine, and none answers.",
          "Start Docker, or leave the profile out to run the same checks on local brokers.");
    }
  }
}
