package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds a managed service's login module, so that it is on no class path but by its jar. */
public final class VendorJar {
  /** Client properties that log in with it, as "vendor" with the password "token". */
  public static final String LOGIN =
      """
      security.protocol=SASL_PLAINTEXT
      sasl.mechanism=PLAIN
      sasl.jaas.config=vendor.Login required;
      """;

  private static final String SOURCE =
      """
      package vendor;

      import java.util.Map;
      import javax.security.auth.Subject;
      import javax.security.auth.callback.CallbackHandler;

      public class Login extends org.apache.kafka.common.security.plain.PlainLoginModule {
        public void initialize(Subject user, CallbackHandler handler, Map<String, ?> state, Map<String, ?> options) {
          super.initialize(user, handler, state, Map.of("username", "vendor", "password", "token"));
        }
      }
      """;

  private VendorJar() {}

  /** Returns the jar, which is alone in a folder with a space in its name. */
  public static Path buildIn(Path folder) throws IOException {
    Path source = Files.writeString(folder.resolve("Login.java"), SOURCE);
    Path jar = Files.createDirectories(folder.resolve("vendor jars")).resolve("login.jar");
    run(
        "javac",
        "-cp",
        System.getProperty("java.class.path"),
        "-d",
        folder.toString(),
        source.toString());
    run("jar", "--create", "--file", jar.toString(), "-C", folder.toString(), "vendor");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
