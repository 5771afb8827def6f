package workshop.cli.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import workshop.checks.course.Course;
import workshop.checks.course.Sources;
import workshop.cli.CourseFiles;
import workshop.support.Port;
import workshop.workspace.StateFiles;
import workshop.workspace.web.Reply;
import workshop.workspace.web.Request;
import workshop.workspace.web.WebServer;

/**
 * Serves each file at its path in the checkout, so that the pages' own links work. It reads them on
 * each request, and serves only what a bundle would hold: the folder may also have a password.
 */
public final class PageServer implements AutoCloseable {
  private static final String CONTENTS = "docs/README.md";
  private static final String NOTES = "docs/instructors/teaching-notes.md";
  private static final String ASSETS = "/-";
  private static final Set<String> SCRIPTS =
      Set.of("/mermaid.min.js", "/highlight.min.js", "/properties.min.js");

  private final Path root;
  private final WebServer server;
  private volatile Set<String> served = Set.of();
  private volatile List<Path> webJars = List.of();

  public PageServer(Path root, int port) {
    this.root = root;
    server = new WebServer("guide", Port.LOOPBACK_ADDRESS, port);
    server.serveLocally(this::answer);
  }

  /** Until then, pages show diagrams as their source, and code in one colour. */
  public void useScriptsIn(Path folder) throws IOException {
    try (Stream<Path> jars = Files.list(folder)) {
      webJars = jars.filter(jar -> jar.toString().endsWith(".jar")).toList();
    }
  }

  public String url() {
    return server.localUrl();
  }

  private Reply answer(Request request) throws IOException {
    if (request.path().startsWith(ASSETS + "/")) {
      String asset = request.path().substring(ASSETS.length());
      return SCRIPTS.contains(asset) ? script(asset) : Reply.resource(PageServer.class, asset);
    }
    String name = request.path().equals("/") ? CONTENTS : request.path().replaceAll("^/|/$", "");
    if (!served.contains(name)) {
      served = CourseFiles.of(root, Course.in(root)).included();
    }
    if (served.contains(name) && Files.isRegularFile(root.resolve(name))) {
      return file(name);
    }
    String list =
        served.stream()
            .filter(file -> file.startsWith(name + "/"))
            .map(file -> file.replaceFirst("(" + Pattern.quote(name) + "/[^/]+).*", "$1"))
            .distinct()
            .map(file -> "- [`" + file + "`](</" + file + ">)\n")
            .collect(joining());
    return list.isEmpty() ? Reply.NOT_FOUND : page(name, "# " + name + "\n" + list);
  }

  private Reply file(String name) throws IOException {
    if (name.endsWith(".md")) {
      return page(name, Sources.textOf(root.resolve(name)));
    }
    if (name.matches(".*\\.(java|xml|yml|json|avsc|properties|env|txt)")) {
      String language = name.substring(name.lastIndexOf('.') + 1);
      String fence = "~".repeat(20);
      String text = Sources.textOf(root.resolve(name)).stripTrailing();
      String title = String.valueOf(Path.of(name).getFileName());
      return page(name, "# `%s`\n%s%s\n%s\n%s".formatted(title, fence, language, text, fence));
    }
    return Reply.file(name, Files.readAllBytes(root.resolve(name)));
  }

  private Reply page(String name, String markdown) throws IOException {
    String frame = new String(Reply.resource(PageServer.class, "/frame.html").body(), UTF_8);
    String html =
        frame.formatted(
            name.equals(CONTENTS) ? " data-address=\"/" + CONTENTS + '"' : "",
            Markdown.toHtml(markdown),
            Markdown.sectionsAbout(name, StateFiles.read(root.resolve(NOTES)), NOTES));
    return Reply.file(".html", html.getBytes(UTF_8));
  }

  private Reply script(String name) throws IOException {
    for (Path jar : webJars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        Optional<? extends ZipEntry> entry =
            zip.stream().filter(it -> it.getName().endsWith(name)).findFirst();
        if (entry.isPresent()) {
          return Reply.file(name, zip.getInputStream(entry.get()).readAllBytes());
        }
      }
    }
    return Reply.NOT_FOUND;
  }

  @Override
  public void close() {
    server.close();
  }
}
