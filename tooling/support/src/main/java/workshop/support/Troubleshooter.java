package workshop.support;

import java.io.File;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.NoSuchFileException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Says why a client cannot use its cluster, and which setting fixes that. It quotes no secret. */
final class Troubleshooter {
  private static final String IN_THE_FILE = " in the file in WORKSHOP_CLIENT_CONFIG.";
  private static final String ADD_ITS_JAR =
      "Check its name, and name its jar in "
          + ClientJars.VARIABLE
          + ". In an IDE, add the jar as a library.";
  private static final Pattern OAUTH_PROPERTY =
      Pattern.compile("org\\.apache\\.kafka\\.sasl\\.oauthbearer\\.allowed\\.\\w+");

  private final Settings settings;
  private final Properties config;
  private final String servers;
  private final String protocol;

  Troubleshooter(Settings settings, Properties config) {
    this.settings = settings;
    this.config = config;
    servers = config.getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
    protocol =
        config
            .getProperty(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT")
            .toUpperCase(Locale.ROOT);
  }

  /**
   * A client would take the TLS alert for the start of a 352 MB response, and wait for the rest.
   */
  void refusePlaintextToTls() {
    if (protocol.endsWith("PLAINTEXT") && probeFirstServer() == Port.TLS) {
      throw problem(
          "The cluster at " + servers + " expects TLS, but security.protocol is " + protocol + ".",
          "Set it to SASL_SSL or SSL" + IN_THE_FILE);
    }
  }

  /** Without its password a PKCS12 file loads as empty, and a client then retries silently. */
  void refuseLockedTruststore() {
    String file = config.getProperty(SslConfigs.SSL_TRUSTSTORE_LOCATION_CONFIG);
    if (protocol.endsWith("SSL")
        && file != null
        && !config.containsKey(SslConfigs.SSL_TRUSTSTORE_PASSWORD_CONFIG)
        && loadsAsEmpty(file)) {
      throw problem(
          "The truststore " + file + " shows no certificate without its password.",
          "Set ssl.truststore.password" + IN_THE_FILE);
    }
  }

  private static boolean loadsAsEmpty(String file) {
    try {
      return KeyStore.getInstance(new File(file), (char[]) null).size() == 0;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      // It is PEM, or else the client is about to say what is wrong with it.
      return false;
    }
  }

  /** For a client that could not be made. */
  SetupException explainSettings(RuntimeException failure) {
    Throwable root = rootCause(failure);
    String reason = String.valueOf(root.getMessage());
    Matcher property = OAUTH_PROPERTY.matcher(reason);
    if (property.find()) {
      return problem(
          "Kafka's client uses an OAUTHBEARER URL or file only if a JVM property allows it.",
          "Add this to JAVA_TOOL_OPTIONS, with the value as in the client file: -D"
              + property.group()
              + "=VALUE");
    }
    // Kafka's own messages quote a word of the line, which may be the password.
    if (reason.startsWith("No LoginModule found")) {
      return problem("The login module in sasl.jaas.config was not found.", ADD_ITS_JAR);
    }
    if (root instanceof ConfigException && reason.matches(".*Class \\S+ could not be found.*")) {
      return problem(reason, ADD_ITS_JAR);
    }
    if (root instanceof LoginException) {
      return problem(
          "The login module in sasl.jaas.config could not log in.",
          "Check its options, and any service that it gets a token from," + IN_THE_FILE);
    }
    if (Arrays.stream(root.getStackTrace()).anyMatch(at -> at.getClassName().contains("Jaas"))) {
      return problem(
          "sasl.jaas.config is missing or cannot be parsed.",
          "Write it on one line, as LOGIN_MODULE required username=\"...\" password=\"...\";"
              + IN_THE_FILE);
    }
    for (String store : List.of("keystore", "truststore")) {
      String file = config.getProperty("ssl." + store + ".location");
      if (file != null && causes(failure).anyMatch(cause -> failedToLoad(cause, file))) {
        return explainStore(store, file, failure);
      }
    }
    return problem(
        "The client settings for %s are wrong: %s: %s"
            .formatted(servers, root.getClass().getSimpleName(), root.getMessage()),
        "Check KAFKA_BOOTSTRAP_SERVERS (host:port) and the file in WORKSHOP_CLIENT_CONFIG.");
  }

  private static boolean failedToLoad(Throwable cause, String file) {
    String message = String.valueOf(cause.getMessage());
    return message.startsWith("Failed to load") && message.contains(" " + file);
  }

  private static SetupException explainStore(String store, String file, Throwable failure) {
    String which = "The " + store + " " + file;
    String check = "Check ssl." + store;
    if (isCausedBy(failure, NoSuchFileException.class)) {
      return problem(which + " does not exist.", check + ".location" + IN_THE_FILE);
    }
    if (isCausedBy(failure, UnrecoverableKeyException.class)) {
      return problem(which + " has another password.", check + ".password" + IN_THE_FILE);
    }
    return problem(
        which + " cannot be read: " + rootCause(failure).getMessage(),
        check + ".location and ssl." + store + ".type (PEM, PKCS12 or JKS)" + IN_THE_FILE);
  }

  /** For a request that failed. */
  SetupException explainCall(Throwable failure) {
    String cluster = "The cluster at " + servers;
    String reason = rootCause(failure).getMessage();
    if (isCausedBy(failure, SaslAuthenticationException.class)) {
      return problem(
          cluster + " refused the user name or password.",
          "Check sasl.jaas.config and sasl.mechanism" + IN_THE_FILE);
    }
    if (isCausedBy(failure, UnsupportedSaslMechanismException.class)) {
      return problem(
          cluster + " refused the mechanism: " + reason, "Check sasl.mechanism" + IN_THE_FILE);
    }
    if (isCausedBy(failure, SslAuthenticationException.class)) {
      return explainCertificate(failure);
    }
    if (isCausedBy(failure, AuthorizationException.class)) {
      return problem(
          cluster + " does not allow this: " + reason,
          "Check WORKSHOP_PREFIX, or ask the cluster's owner for access.");
    }
    if (isCausedBy(failure, TimeoutException.class)) {
      return problem(
          ClusterConnection.noAnswerFrom(servers),
          settings.remedy(
              "Check the address and security.protocol, or start a cluster: ./workshop cluster up"));
    }
    return problem(
        "The cluster refused: " + reason,
        settings.remedy("Check its state with: ./workshop cluster ps"));
  }

  private SetupException explainCertificate(Throwable failure) {
    String refused = "The certificate of " + servers + " was not accepted: ";
    String reason = String.valueOf(rootCause(failure).getMessage());
    if (reason.matches("No (name|subject alternative) .*")) {
      return problem(
          refused + "it is for another host name (" + reason + ").",
          "Give the address as the cluster's owner wrote it.");
    }
    boolean untrusted = reason.matches("unable to find valid cert.*|Path does not chain.*");
    return problem(
        refused + (untrusted ? "it is not trusted." : reason),
        "Ask the cluster's owner for its authority's certificate, and set ssl.truststore.location"
            + IN_THE_FILE);
  }

  private Port probeFirstServer() {
    String first = servers.split(",", 2)[0].strip();
    String host = Utils.getHost(first);
    Integer port = Utils.getPort(first);
    return host == null || port == null ? Port.FREE : Port.probe(new InetSocketAddress(host, port));
  }

  private static SetupException problem(String cause, String remedy) {
    return new SetupException(TerminalText.printable(cause), remedy);
  }

  static boolean isCausedBy(@Nullable Throwable failure, Class<? extends Throwable> kind) {
    return causes(failure).anyMatch(kind::isInstance);
  }

  static Throwable rootCause(Throwable failure) {
    return causes(failure).reduce((outer, inner) -> inner).orElse(failure);
  }

  private static Stream<Throwable> causes(@Nullable Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
