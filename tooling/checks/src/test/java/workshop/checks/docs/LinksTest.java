package workshop.checks.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
  @Test
  void everyRelativeLinkAndAnchorResolves() {
    List<MarkdownFile> files = MarkdownFile.all();

    assertThat(files).anyMatch(file -> file.path().endsWith("docs/README.md"));
    assertThat(files.stream().flatMap(file -> broken(file).map(to -> file.path() + ": " + to)))
        .isEmpty();
  }

  @Test
  void findsMissingFilesPicturesAndAnchors(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("other page.md"), "# 1.2 Hands on: `poll`\n# Again\n# Again");
    var page =
        new MarkdownFile(
            folder.resolve("page.md"),
            """
            # Top
            [a](#top) [b](other%20page.md#12-hands-on-poll) [c](other%20page.md#again-1)
            [d](https://example.com/gone) `[e](in-code.md)`

            [f](gone.md) ![g](gone.svg) [h](#bottom) [i](other%20page.md#again-2)
            """);

    assertThat(broken(page))
        .containsExactlyInAnyOrder("gone.md", "gone.svg", "#bottom", "other%20page.md#again-2");
  }

  private static Stream<String> broken(MarkdownFile file) {
    return Stream.concat(
            file.nodes(Link.class).map(Link::getDestination),
            file.nodes(Image.class).map(Image::getDestination))
        .filter(destination -> !resolves(file, URI.create(destination)));
  }

  private static boolean resolves(MarkdownFile from, URI link) {
    if (link.isAbsolute()) {
      return true;
    }
    if (link.getPath().isEmpty()) {
      return anchors(from).contains(link.getFragment());
    }
    Path target = from.path().resolveSibling(link.getPath());
    return Files.exists(target)
        && (link.getFragment() == null
            || anchors(MarkdownFile.read(target)).contains(link.getFragment()));
  }

  /** As GitHub makes them: no punctuation, a dash for each space, and a number on a repeat. */
  private static Set<String> anchors(MarkdownFile file) {
    Set<String> anchors = new HashSet<>();
    for (Heading heading : file.nodes(Heading.class).toList()) {
      String words = MarkdownFile.descendants(heading).map(LinksTest::literal).collect(joining());
      String slug = anchorOf(words);
      String anchor = slug;
      for (int repeat = 1; !anchors.add(anchor); repeat++) {
        anchor = slug + "-" + repeat;
      }
    }
    return anchors;
  }

  static String anchorOf(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}_ -]", "").replace(' ', '-');
  }

  private static String literal(Node node) {
    if (node instanceof Code code) {
      return code.getLiteral();
    }
    return node instanceof Text text ? text.getLiteral() : "";
  }
}
