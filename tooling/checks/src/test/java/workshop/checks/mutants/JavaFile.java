package workshop.checks.mutants;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A source file's syntax tree, and the text of each node. Types are not resolved. */
record JavaFile(String text, CompilationUnitTree root, SourcePositions positions) {
  private static final int MAX_LABEL = 60;

  static JavaFile parse(String text) {
    var units = List.of(inMemory("Parsed.java", text));
    var task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, null, List.of("-proc:none"), null, units);
    try {
      return new JavaFile(
          text, task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static JavaFileObject inMemory(String path, String text) {
    return new SimpleJavaFileObject(URI.create("memory:/" + path), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }

  /** The nodes of this kind in a tree, its root included, in reading order. */
  static <T extends Tree> List<T> all(Class<T> kind, Tree tree) {
    List<T> found = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree node, Void unused) {
        if (kind.isInstance(node)) {
          found.add(kind.cast(node));
        }
        return super.scan(node, null);
      }
    }.scan(tree, null);
    return found;
  }

  int start(Tree node) {
    return (int) positions.getStartPosition(root, node);
  }

  int end(Tree node) {
    return (int) positions.getEndPosition(root, node);
  }

  String textOf(Tree node) {
    return textOf(node, node);
  }

  String textOf(Tree first, Tree last) {
    return text.substring(start(first), end(last));
  }

  /** How the node begins, on one line, whatever its comments and line breaks. */
  String label(Tree node) {
    String line =
        textOf(node)
            .replaceAll("(?m)(^|\\s)//.*", "")
            .replaceAll("(?<=\\()\\s+|\\s+(?=\\.)|;$", "")
            .replaceAll("\\s+", " ")
            .replaceFirst("(?<!^try) \\{ .*", "")
            .replace('`', '\'');
    return line.length() <= MAX_LABEL ? line : line.substring(0, MAX_LABEL).strip() + "...";
  }
}
