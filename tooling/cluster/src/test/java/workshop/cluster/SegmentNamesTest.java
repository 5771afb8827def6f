package workshop.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentNamesTest {
  private static final char ARABIC = '\u0660';
  private static final String FIRST = "orders-0/00000000000000000000.log";
  private static final String LATER = "orders-0/00000000001234567890.log";

  @TempDir Path cluster;

  @ParameterizedTest
  @ValueSource(chars = {ARABIC, '\u06F0', '\u0E50', '\u0966'})
  void arabicPersianThaiAndDevanagariDigitsAreRenamed(char zero) throws IOException {
    String snapshot = "/00000000000000000000-0000000000.checkpoint";
    write("a", FIRST, zero);
    write("a", LATER + ".swap", zero);
    write("a", "orders-0/leader-epoch-checkpoint", zero);
    write("a", "__cluster_metadata-" + zero + snapshot, zero);

    migrate("a");

    assertThat(cluster.resolve("a/data").toFile().list())
        .containsOnly("orders-0", "__cluster_metadata-0");
    assertThat(files())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(
                    FIRST,
                    LATER + ".swap",
                    "orders-0/leader-epoch-checkpoint",
                    "__cluster_metadata-0" + snapshot)
                .map(cluster.resolve("a/data")::resolve)
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {FIRST, LATER})
  void dataThatTwoLocalesWroteIsRefusedAndNoNodeIsChanged(String second) throws IOException {
    write("a", FIRST, ARABIC);
    write("b", FIRST, ARABIC);
    write("b", second, '0');
    List<Path> before = files();

    assertThatThrownBy(() -> migrate("a", "b")).hasMessageContaining("more than one locale");

    assertThat(files()).isEqualTo(before);
  }

  @Test
  void aRenamingThatWasKilledIsFinished() throws IOException {
    write("a", FIRST, ARABIC);
    write("a", LATER, '0');
    Files.createFile(cluster.resolve("a/renaming-segments"));

    migrate("a");

    assertThat(files())
        .containsOnly(cluster.resolve("a/data/" + FIRST), cluster.resolve("a/data/" + LATER));
  }

  @Test
  void namesThatAreNoLongerDigitsAreRefused() throws IOException {
    write("a", FIRST, '\uFFFD');

    assertThatThrownBy(() -> migrate("a")).hasMessageContaining("cannot be read");
  }

  private void migrate(String... nodes) {
    SegmentNames.migrate(
        Stream.of(nodes).map(node -> new SegmentNames(cluster.resolve(node + "/data"))).toList(),
        "");
  }

  private void write(String node, String name, char zero) throws IOException {
    int slash = name.indexOf('/');
    Path file =
        child(
            child(
                Files.createDirectories(cluster.resolve(node + "/data")), name.substring(0, slash)),
            inDigits(name.substring(slash + 1), zero));
    Files.createDirectories(file.getParent());
    Files.createFile(file);
  }

  private static String inDigits(String name, char zero) {
    StringBuilder changed = new StringBuilder();
    name.chars()
        .map(c -> c >= '0' && c <= '9' ? zero + c - '0' : c)
        .forEach(changed::appendCodePoint);
    return changed.toString();
  }

  /** Through a URI, as the tests may run where Java takes file names for ASCII. */
  private static Path child(Path folder, String name) {
    String parent = folder.toUri().toString().replaceFirst("/?$", "/");
    return Path.of(URI.create(URI.create(parent + name).toASCIIString()));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(cluster)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
