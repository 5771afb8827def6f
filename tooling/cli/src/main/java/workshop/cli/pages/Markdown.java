package workshop.cli.pages;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.HtmlWriter;
import workshop.cli.CourseFiles;

/** Turns a page into HTML, as GitHub does. */
final class Markdown {
  private static final List<Extension> EXTENSIONS =
      List.of(TablesExtension.create(), HeadingAnchorExtension.create());
  private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
  private static final HtmlRenderer RENDERER =
      HtmlRenderer.builder()
          .extensions(EXTENSIONS)
          .sanitizeUrls(true)
          .nodeRendererFactory(context -> new KnownTags(context.getWriter()))
          .build();

  /** The pages use these few tags. Any other is shown as text. */
  private record KnownTags(HtmlWriter html) implements NodeRenderer {
    private static final Pattern TAG =
        Pattern.compile(
            "(?s)</?(?:details|summary)>|<br>|<!-- (file|append|terminal): ([\\w .-]+?) -->|<!--.*?-->");

    @Override
    public Set<Class<? extends Node>> getNodeTypes() {
      return Set.of(HtmlBlock.class, HtmlInline.class);
    }

    @Override
    public void render(Node node) {
      String text =
          node instanceof HtmlBlock block ? block.getLiteral() : ((HtmlInline) node).getLiteral();
      int written = 0;
      for (MatchResult tag : TAG.matcher(text).results().toList()) {
        html.text(text.substring(written, tag.start()));
        if (tag.group(1) != null) {
          html.tag("div", Map.of("class", "caption"));
          html.text(tag.group(1).equals("terminal") ? "terminal: " + tag.group(2) : tag.group(2));
          html.tag("/div");
        } else if (!tag.group().startsWith("<!--")) {
          html.raw(tag.group());
        }
        written = tag.end();
      }
      html.text(text.substring(written));
    }
  }

  private Markdown() {}

  static String toHtml(String markdown) {
    return RENDERER.render(PARSER.parse(markdown));
  }

  /**
   * The sections of one page that link to another, as HTML that can stand in any page.
   *
   * @param from the path of the page with this text, from the top folder
   */
  static String sectionsAbout(String page, String markdown, String from) {
    List<List<Node>> sections = new ArrayList<>();
    for (Node node = PARSER.parse(markdown).getFirstChild(); node != null; node = node.getNext()) {
      if (node instanceof Heading || sections.isEmpty()) {
        sections.add(new ArrayList<>());
      }
      sections.getLast().add(node);
    }
    return sections.stream()
        .filter(section -> anchorLinks(section, from).contains(page))
        .flatMap(List::stream)
        .map(RENDERER::render)
        .collect(joining());
  }

  /** Makes each link start at the top folder, and returns the files that they lead to. */
  private static Set<String> anchorLinks(List<Node> section, String from) {
    Set<String> targets = new HashSet<>();
    var visitor =
        new AbstractVisitor() {
          @Override
          public void visit(Link link) {
            CourseFiles.resolve(from, link.getDestination())
                .ifPresent(target -> {
                  targets.add(target);
                  link.setDestination("/" + target);
                });
          }
        };
    section.forEach(node -> node.accept(visitor));
    return targets;
  }
}
