package workshop.generator;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import workshop.support.SetupException;

class OptionsTest {
  @ParameterizedTest
  @CsvSource({
    "nonsense, users-api-data",
    "--count=1, scenario is missing",
    "deserialization --count=0, --count",
    "deserialization --count=1.5, --count",
    "deserialization --count=99999999999999999999, --count",
    "deserialization --rate=0, --rate",
    "deserialization --rate=-1, --rate",
    "deserialization --rate=NaN, --rate",
    "deserialization --seed=x, --seed",
    "deserialization --topic=a/b, --topic",
    "deserialization --bootstrap-server=localhost, host:port",
    "deserialization --cuont=1, --help"
  })
  void badInputIsNamed(String line, String named) {
    assertThatThrownBy(
            () -> {
              Options options = Options.parse(line.split(" "));
              options.scenario();
              options.count();
              options.pace();
              options.seed();
              options.settings();
            })
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(named);
  }
}
