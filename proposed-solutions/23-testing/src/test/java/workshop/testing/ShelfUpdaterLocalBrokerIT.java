package workshop.testing;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import workshop.checks.SharedExaminer;
import workshop.cluster.PrivateBroker;

/** Runs the body of the guide's Testcontainers example where there is no Docker engine. */
@Tag("maintainers")
class ShelfUpdaterLocalBrokerIT extends ShelfUpdaterOnABroker {
  @AutoClose static PrivateBroker broker;

  @BeforeAll
  static void startKafka() {
    SharedExaminer.ofThisModule();
    broker = PrivateBroker.start(SharedExaminer.scratchWorkspace());
  }

  @Override
  String bootstrapServers() {
    return broker.bootstrapServers();
  }
}
