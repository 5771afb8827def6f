package workshop.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialAlteration;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import workshop.cluster.PrivateBroker;
import workshop.labs.page.Page;
import workshop.labs.page.Part;
import workshop.support.Port;
import workshop.support.ShellWords;
import workshop.workspace.FreePorts;
import workshop.workspace.Workspace;

/**
 * A company's cluster: SCRAM over TLS, and nothing allowed to ada or bob without an ACL. Its
 * certificate and its security settings are those of the security lab.
 */
final class SecuredBroker implements AutoCloseable {
  /** Every password has this in it, whether it is right or wrong. */
  static final String SECRET = "secret" + UUID.randomUUID().toString().replace("-", "");

  private static final String LABS_STORE_PASSWORD = "store-secret";
  private static final String LOGIN = "org.apache.kafka.common.security.scram.ScramLoginModule";

  // Should the broker be given the same ten ports, it leaves this one alone.
  final int port = FreePorts.range() + 7;

  /** Sees everything, through a plaintext listener that attendees are not told of. */
  final Admin owner;

  private final Path folder;
  private final Page lab;
  private final PrivateBroker broker;

  SecuredBroker(Workspace workspace, Path folder) throws ExecutionException, InterruptedException {
    this.folder = folder;
    lab = Page.read(workspace.root(), workspace.root().resolve("docs/labs/security.md"));
    lab.all(Part.Step.class).stream()
        .flatMap(step -> step.command().stream())
        .filter(command -> command.startsWith("keytool "))
        .forEach(this::keytool);
    keytool("keytool -importcert -keystore trust.p12 -noprompt -file ca.pem -storepass " + SECRET);
    broker = PrivateBroker.start(workspace, this::secure);
    owner = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
    var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
    List<UserScramCredentialAlteration> users =
        Stream.of("instructor", "ada", "bob")
            .<UserScramCredentialAlteration>map(
                user -> new UserScramCredentialUpsertion(user, scram, SECRET + user))
            .toList();
    owner.alterUserScramCredentials(users).all().get();
    OpenTerminal.SOON.until(() -> owner.describeUserScramCredentials().users().get().size() == 3);
  }

  /** A user's client properties, as the cheat sheet has them. */
  Map<String, String> settingsOf(String user) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("bootstrap.servers", Port.LOOPBACK + ":" + port);
    settings.put("security.protocol", "SASL_SSL");
    settings.put("sasl.mechanism", "SCRAM-SHA-512");
    settings.put("sasl.jaas.config", login(user, SECRET + user));
    settings.put("ssl.truststore.location", path("trust.p12"));
    settings.put("ssl.truststore.password", SECRET);
    return settings;
  }

  static String login(String user, String password) {
    return "%s required username=\"%s\" password=\"%s\";".formatted(LOGIN, user, password);
  }

  String path(String file) {
    return folder.resolve(file).toString().replace('\\', '/');
  }

  /** Writes a file as an editor on Windows might: byte-order mark, CRLF and trailing spaces. */
  String save(Map<String, String> settings) throws IOException {
    StringBuilder text = new StringBuilder("\uFEFF");
    settings.forEach((key, value) -> text.append(key + "=" + value + " \t \r\n"));
    return Files.writeString(Files.createTempFile(folder, "client ", ".properties"), text)
        .toString();
  }

  private void secure(Map<String, String> server) {
    String listener = ",SASL_SSL://" + Port.LOOPBACK + ":" + port;
    server.merge("listeners", listener, String::concat);
    server.merge("advertised.listeners", listener, String::concat);
    server.merge("listener.security.protocol.map", ",SASL_SSL:SASL_SSL", String::concat);
    lab.all(Part.SavedFile.class).stream()
        .filter(file -> file.name().equals("server.properties"))
        .flatMap(
            file -> file.text().replace("\\\n", "").replace(LABS_STORE_PASSWORD, SECRET).lines())
        .filter(line -> line.matches("(ssl|sasl|listener\\.name|authorizer)\\..*"))
        .map(line -> line.split("=", 2))
        .forEach(it -> server.put(it[0], it[0].endsWith(".location") ? path(it[1]) : it[1]));
    server.put("super.users", "User:ANONYMOUS;User:instructor");
  }

  private void keytool(String line) {
    List<String> command =
        new ArrayList<>(ShellWords.split(line.replace(LABS_STORE_PASSWORD, SECRET)));
    command.set(0, Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    Laptop.succeed(
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true));
  }

  @Override
  public void close() {
    owner.close();
    broker.close();
  }
}
