package workshop.usersapi.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.time.Duration;

/** What the API answered, and how long that took. */
record Answer(HttpResponse<String> response, Duration time) {
  int status() {
    return response.statusCode();
  }

  String body() {
    return response.body();
  }

  String header(String name) {
    return response.headers().firstValue(name).orElse("");
  }

  JsonNode json() {
    return Json.parse(body());
  }

  Answer expect(int status) {
    assertThat(status()).as("%s: %s", response.request(), body()).isEqualTo(status);
    return this;
  }

  JsonNode problem(int status) {
    assertThat(expect(status).header("Content-Type")).startsWith("application/problem+json");
    assertThat(json().path("status").asInt()).isEqualTo(status);
    return json();
  }
}
