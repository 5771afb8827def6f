package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A shell in a window of 80 columns, on a tmux server of its own. */
final class PseudoTerminal implements AutoCloseable {
  private final Checkout checkout;
  private final Map<String, String> variables;
  private final Path socket;

  /** In the shell, {@code workshop} runs the checkout's command. */
  PseudoTerminal(Checkout checkout, int rows) throws IOException {
    this(new Laptop(checkout, Map.of()), rows);
  }

  PseudoTerminal(Laptop laptop, int rows) throws IOException {
    this.checkout = laptop.checkout();
    this.variables = laptop.variables();
    this.socket = checkout.root().resolve("tmux");
    String java =
        laptop.workshop().command().stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" "));
    Path profile =
        Files.writeString(
            checkout.root().resolve("profile"),
            "PS1='$ '\nunset NO_COLOR\nworkshop() { " + java + " \"$@\"; }\n");
    tmux(
        "new-session",
        "-d",
        "-x",
        "80",
        "-y",
        Integer.toString(rows),
        "bash",
        "--rcfile",
        profile.toString());
    awaitText("$");
  }

  /** Keys by tmux's names, such as Enter and C-c; anything else is typed as text. */
  void press(String... keys) {
    List<String> command = new ArrayList<>(List.of("send-keys"));
    command.addAll(List.of(keys));
    tmux(command.toArray(String[]::new));
  }

  /** Waits until all of these are in the window at once. */
  void awaitText(String... texts) {
    await()
        .pollInterval(Duration.ofMillis(50))
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(() -> assertThat(tmux("capture-pane", "-p")).contains(texts));
  }

  String screenWithColours() {
    return tmux("capture-pane", "-p", "-e");
  }

  private String tmux(String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("tmux", "-u", "-f", "/dev/null", "-S", socket.toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder tmux = checkout.here(new ProcessBuilder(command));
    tmux.environment().putAll(variables);
    Checkout.Result result = Checkout.run(tmux, "");
    assertThat(result.status()).as(result.output()).isZero();
    return result.output();
  }

  @Override
  public void close() {
    tmux("kill-server");
  }
}
