package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The document that an instance serves, held against what that instance does. */
final class OpenApi {
  private static final String ID = "700";

  private final Instance api;
  private final JsonNode document;

  OpenApi(Instance api) {
    this.api = api;
    this.document = api.get("/openapi.json").expect(200).json();
  }

  void assertAgreesWithTheRoutes() {
    for (var path : document.path("paths").properties()) {
      for (String method : List.of("GET", "POST", "PUT", "PATCH", "DELETE")) {
        JsonNode operation = path.getValue().path(method.toLowerCase(Locale.ROOT));
        if (!operation.isMissingNode()) {
          tryOut(method, path.getKey(), operation);
        } else if (!path.getKey().equals("/users/batch")) {
          // To the other methods, "batch" is a bad id.
          api.send(method, path.getKey().replace("{id}", ID), "").problem(405);
        }
      }
    }
    assertThat(document.path("paths").fieldNames())
        .toIterable()
        .containsOnly("/users", "/users/batch", "/users/{id}", "/healthz");
    api.get("/no-such-route").problem(404);
  }

  void assertSwaggerUiIsServedWhole() {
    String page = api.get(api.get("/").header("Location")).expect(200).body();
    List<String> addresses =
        Pattern.compile("(?:src=|href=|url: )\"(?!data:)([^\"]+)\"")
            .matcher(page)
            .results()
            .map(match -> match.group(1))
            .toList();

    assertThat(addresses).allMatch(address -> address.matches("/\\w.*"));
    assertThat(addresses.stream().map(address -> api.get(address).expect(200).body()))
        .anyMatch(file -> file.contains("SwaggerUIBundle"))
        .anyMatch(file -> file.startsWith(".swagger-ui"))
        .anyMatch(file -> file.contains("\"Users API\""));
  }

  /** Calls an operation with the document's own example, and then in each wrong way. */
  private void tryOut(String method, String template, JsonNode operation) {
    api.send("POST", "/users", Json.user(Long.parseLong(ID), "Ada")).expect(201);
    String path = template.replace("{id}", ID);
    JsonNode schema = operation.at("/requestBody/content/application~1json/schema");
    String body = schema.isMissingNode() ? "" : example(schema).toString();

    Answer proper = api.send(method, path, body);
    assertThat(proper.status()).as(proper.body()).isBetween(200, 201);
    List<Answer> answers =
        List.of(
            proper,
            api.send(method, template.replace("{id}", "x") + "?limit=x", "{"),
            api.send(method, template.replace("{id}", "-" + ID), body),
            api.call(api.request(method, path, body).setHeader("Content-Type", "text/plain"))
                .join(),
            api.call(api.request(method, path, body).header("Origin", "null")).join());
    for (Answer answer : answers) {
      JsonNode response = resolved(operation.path("responses").path("" + answer.status()));
      String type = answer.header("Content-Type").split(";", 2)[0];
      JsonNode promised = response.path("content").path(type).path("schema");
      assertThat(fits(answer.json(), promised))
          .as("%s %s documents its answer %d, of %s", method, template, answer.status(), type)
          .isTrue();
    }
  }

  private JsonNode example(JsonNode reference) {
    JsonNode schema = resolved(reference);
    if (schema.has("items")) {
      return Json.MAPPER.createArrayNode().add(example(schema.get("items")));
    }
    ObjectNode object = Json.MAPPER.createObjectNode();
    for (JsonNode name : schema.path("required")) {
      object.set(name.asText(), schema.at("/properties/" + name.asText() + "/example"));
    }
    return object;
  }

  /** Stricter than OpenAPI in one way: a member that the schema does not name is a misfit. */
  private boolean fits(JsonNode value, JsonNode reference) {
    JsonNode schema = resolved(reference);
    if (schema.has("oneOf")) {
      return schema.get("oneOf").valueStream().filter(choice -> fits(value, choice)).count() == 1;
    }
    return switch (schema.path("type").asText()) {
      case "array" ->
          value.isArray() && value.valueStream().allMatch(item -> fits(item, schema.get("items")));
      case "object" ->
          value.isObject()
              && schema.path("required").valueStream().allMatch(name -> value.has(name.asText()))
              && value
                  .propertyStream()
                  .allMatch(it -> fits(it.getValue(), schema.path("properties").path(it.getKey())));
      case "string" ->
          value.isTextual()
              && (!schema.has("enum") || schema.get("enum").valueStream().anyMatch(value::equals));
      case "integer" -> value.isIntegralNumber();
      case "boolean" -> value.isBoolean();
      default -> false;
    };
  }

  private JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? document.at(node.get("$ref").asText().substring(1)) : node;
  }
}
