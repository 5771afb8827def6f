package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import workshop.workspace.StateFiles;

/** A git repository, under none of this machine's git settings. */
public record Repository(Path root) {
  /** Makes the folder's files a commit, as the first or as the next. */
  public void commitAll(String message) {
    git("add", "--all");
    git("-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-qm", message);
  }

  public String git(String... arguments) {
    ProcessBuilder command = new ProcessBuilder("git", "-C", root.toString());
    command.command().addAll(List.of(arguments));
    return Checkout.run(isolate(command).redirectErrorStream(true), "").ofSuccess();
  }

  public static ProcessBuilder isolate(ProcessBuilder command) {
    command.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    command
        .environment()
        .putAll(Map.of("GIT_CONFIG_GLOBAL", "/dev/null", "GIT_CONFIG_NOSYSTEM", "1"));
    return command;
  }

  public String read(String file) {
    return StateFiles.read(root.resolve(file));
  }

  public void replace(String file, String old, String text) {
    assertThat(read(file)).contains(old);
    StateFiles.write(root.resolve(file), read(file).replace(old, text));
  }
}
