package workshop.schemaregistry.given;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.HttpURLConnection;
import org.apache.avro.Schema;
import workshop.support.RegistryConnection;
import workshop.support.RegistryConnection.Answer;
import workshop.support.SetupException;

/** Three calls of the registry's REST API. Each goes to the server, and throws if it fails. */
public final class RegistryClient {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The registry has answered, and said no. */
  public static final class Refused extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Refused(String message) {
      super(message);
    }
  }

  private final RegistryConnection http;

  public RegistryClient(RegistryConnection http) {
    this.http = http;
  }

  public void setCompatibility(String subject, Compatibility rule) {
    call("PUT", "/config/" + subject, json("compatibility", rule.name()));
  }

  /** Returns the schema's id. A schema that the subject already has is not added again. */
  public int register(String subject, Schema schema) {
    return call("POST", "/subjects/" + subject + "/versions", json("schema", schema.toString()))
        .required("id")
        .asInt();
  }

  public Schema schema(int id) {
    String text = call("GET", "/schemas/ids/" + id, "").required("schema").asText();
    return new Schema.Parser().parse(text);
  }

  private static String json(String name, String value) {
    return JSON.createObjectNode().put(name, value).toString();
  }

  private JsonNode call(String method, String path, String body) {
    Answer answer = http.call(method, path, body);
    String failure = "The registry answered %d to %s %s".formatted(answer.status(), method, path);
    try {
      JsonNode json = JSON.readTree(answer.body());
      return switch (answer.status()) {
        case HttpURLConnection.HTTP_OK -> json;
        case HttpURLConnection.HTTP_CONFLICT ->
            throw new Refused(failure + ": the schema is incompatible with an earlier one.");
        default -> throw new Refused(failure + ": " + json.path("message").asText("no reason"));
      };
    } catch (JsonProcessingException e) {
      throw new Refused(failure + ", and not in JSON.");
    }
  }

  /** Kafka's clients wrap what a serializer throws. These two need no stack trace. */
  public static void exitIfItIsTheCause(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refused || cause instanceof SetupException) {
        System.err.println(cause.getMessage());
        System.exit(cause instanceof Refused ? 1 : SetupException.EXIT_STATUS);
      }
    }
  }
}
