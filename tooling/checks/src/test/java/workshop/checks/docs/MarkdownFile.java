package workshop.checks.docs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;

/** One of the repository's Markdown files. */
record MarkdownFile(Path path, String text) {
  static List<MarkdownFile> all() {
    return filesEndingIn(".md").stream().map(MarkdownFile::read).toList();
  }

  static List<Path> filesEndingIn(String... endings) {
    return under(new File(System.getProperty("workshop.root", "../..")))
        .filter(file -> Stream.of(endings).anyMatch(file.toString()::endsWith))
        .toList();
  }

  static MarkdownFile read(Path path) {
    try {
      return new MarkdownFile(path, Files.readString(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every node of this kind, in reading order. */
  <T extends Node> Stream<T> nodes(Class<T> kind) {
    return descendants(Parser.builder().build().parse(text))
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  static Stream<Node> descendants(Node parent) {
    return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
        .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
  }

  /** Never enters .workshop, where a running broker's files come and go. */
  private static Stream<Path> under(File file) {
    if (file.isFile()) {
      return Stream.of(file.toPath());
    }
    return Stream.ofNullable(file.listFiles())
        .flatMap(Arrays::stream)
        .filter(child -> !List.of(".git", ".workshop", "target").contains(child.getName()))
        .flatMap(MarkdownFile::under);
  }
}
