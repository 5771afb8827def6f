package workshop.checks.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import workshop.workspace.Workspace;

/** PagesIT proves the output that the page shows, so a metric that is in that output exists. */
class MetricNamesTest {
  private static final Pattern ROW = Pattern.compile("(?m)^\\| `([^`]+)` \\| `([^`]+)` \\|");

  @Test
  void eachMetricInTheTablesIsInTheOutputOfACommand() {
    MarkdownFile page =
        MarkdownFile.read(Workspace.current().root().resolve("docs/guide/7-3-monitoring.md"));
    List<String> output =
        page.nodes(FencedCodeBlock.class).flatMap(block -> block.getLiteral().lines()).toList();
    List<MatchResult> rows = ROW.matcher(page.text()).results().toList();

    assertThat(rows)
        .isNotEmpty()
        .hasSize((int) page.text().lines().filter(line -> line.startsWith("| `")).count());
    assertThat(rows.stream().filter(row -> !isShown(row, output)).map(MatchResult::group))
        .isEmpty();
  }

  private static boolean isShown(MatchResult row, List<String> output) {
    Pattern line =
        Pattern.compile(
            " %s,(.*[= ])?%s[ ,]"
                .formatted(Pattern.quote(row.group(2)), Pattern.quote(row.group(1))));
    return output.stream().anyMatch(line.asPredicate());
  }
}
