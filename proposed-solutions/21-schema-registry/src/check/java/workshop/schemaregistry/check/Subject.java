package workshop.schemaregistry.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.EncoderFactory;
import workshop.support.RegistryConnection;
import workshop.support.RegistryConnection.Answer;
import workshop.support.SetupException;

/** A subject in the check's registry, as another team's programs use it. */
record Subject(RegistryConnection registry, String name) {
  static final int HEADER_BYTES = 5;

  private static final ObjectMapper JSON = new ObjectMapper();

  String rule() {
    return json(registry.get("/config/" + name)).path("compatibilityLevel").asText("NONE");
  }

  /** By their ids. */
  Map<Integer, Schema> schemas() {
    Map<Integer, Schema> schemas = new HashMap<>();
    Answer versions = registry.get("/subjects/" + name + "/versions");
    if (versions.status() == HttpURLConnection.HTTP_OK) {
      for (JsonNode number : json(versions)) {
        JsonNode version = json(registry.get("/subjects/" + name + "/versions/" + number));
        schemas.put(
            version.path("id").asInt(), new Schema.Parser().parse(version.path("schema").asText()));
      }
    }
    return schemas;
  }

  /** If so, the subject now has it. */
  boolean accepts(Schema schema) {
    return post(schema).status() == HttpURLConnection.HTTP_OK;
  }

  int register(Schema schema) {
    Answer answer = post(schema);
    if (answer.status() != HttpURLConnection.HTTP_OK) {
      throw new SetupException(
          "The check's own schema registry answered " + answer.status() + ".", "Check again.");
    }
    return json(answer).path("id").asInt();
  }

  static byte[] encode(int id, GenericRecord value) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(ByteBuffer.allocate(HEADER_BYTES).putInt(1, id).array());
    try {
      new GenericDatumWriter<GenericRecord>(value.getSchema())
          .write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private Answer post(Schema schema) {
    String body = JSON.createObjectNode().put("schema", schema.toString()).toString();
    return registry.call("POST", "/subjects/" + name + "/versions", body);
  }

  private static JsonNode json(Answer answer) {
    try {
      return JSON.readTree(answer.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
