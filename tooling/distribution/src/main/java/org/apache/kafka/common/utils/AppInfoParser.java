package org.apache.kafka.common.utils;

/**
 * The file connectors of Kafka 4.3 ask this class for their version, and 4.4 has moved it. Delete
 * it once connect-file has the same version as the rest of Kafka in this module's pom.xml.
 */
public final class AppInfoParser {
  private AppInfoParser() {}

  public static String getVersion() {
    return org.apache.kafka.common.utils.internals.AppInfoParser.getVersion();
  }
}
