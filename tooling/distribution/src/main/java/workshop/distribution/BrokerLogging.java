package workshop.distribution;

import java.util.List;

/**
 * A broker's log: warnings, errors, and the few INFO lines that the lessons point at. It goes
 * through Log4j's simple logger, which spares each broker the start-up of Log4j's core.
 */
final class BrokerLogging {
  private static final String SIMPLE_LOG = "org.apache.logging.log4j.simplelog.";
  private static final String STORAGE = "org.apache.kafka.storage.internals.log.";

  /** The simple logger has no hierarchy: each name is one logger. */
  private static final List<String> AT_INFO =
      List.of(
          "kafka.server.KafkaRaftServer",
          "kafka.server.BrokerLifecycleManager",
          "org.apache.kafka.server.BrokerLifecycleManager",
          "org.apache.kafka.coordinator.group.GroupMetadataManager",
          // Failed logins, and requests that no ACL allows.
          "org.apache.kafka.common.network.Selector",
          "kafka.authorizer.logger",
          STORAGE + "LogCleaner$CleanerThread",
          STORAGE + "Cleaner",
          STORAGE + "UnifiedLog",
          STORAGE + "LocalLog");

  private BrokerLogging() {}

  static void configure() {
    System.setProperty("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
    System.setProperty(SIMPLE_LOG + "level", "WARN");
    System.setProperty(SIMPLE_LOG + "showdatetime", "true");
    System.setProperty(SIMPLE_LOG + "dateTimeFormat", "[yyyy-MM-dd HH:mm:ss,SSS]");
    AT_INFO.forEach(logger -> System.setProperty(SIMPLE_LOG + logger + ".level", "INFO"));
    // It would warn at each start that levels cannot be changed while the broker runs.
    System.setProperty(
        SIMPLE_LOG + "org.apache.kafka.server.logger.LoggingController.level", "ERROR");
  }

  /** As Kafka's own script does, so that a shell can send the log to a file. */
  static void useStandardOutput() {
    System.setProperty(SIMPLE_LOG + "logFile", "system.out");
  }
}
