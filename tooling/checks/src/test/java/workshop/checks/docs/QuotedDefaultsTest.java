package workshop.checks.docs;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A settings table is one whose first column is "consumer setting" or "producer setting". */
class QuotedDefaultsTest {
  private static final Pattern TABLE = Pattern.compile("(?m)(^\\|.*\\R?)+");
  private static final Map<String, ConfigDef> CLIENTS =
      Map.of(
          "consumer setting", ConsumerConfig.configDef(),
          "producer setting", ProducerConfig.configDef());

  private record Table(List<String> header, List<List<String>> rows) {}

  @Test
  void everyQuotedDefaultIsTheClientsOwn() {
    List<Table> tables =
        MarkdownFile.all().stream().flatMap(file -> settingsTables(file.text())).toList();

    assertThat(tables).extracting(table -> table.header().get(0)).containsAll(CLIENTS.keySet());
    assertThat(tables.stream().flatMap(QuotedDefaultsTest::faults)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "default, | `linger.ms` | `0` |, 'linger.ms is 5, not 0'",
    "default, | `linger.ms` | |, 'linger.ms is 5, not '",
    "default, | `group.id` | `null` |, group.id is no producer setting",
    "meaning, | `linger.ms` | waits |, quotes no default",
    "default, '', quotes no default"
  })
  void findsFaults(String column, String row, String fault) {
    String markdown = "| producer setting | " + column + " |\n|---|---|\n" + row;

    assertThat(settingsTables(markdown).flatMap(QuotedDefaultsTest::faults))
        .singleElement()
        .asString()
        .endsWith(fault);
  }

  private static Stream<Table> settingsTables(String markdown) {
    return TABLE
        .matcher(markdown)
        .results()
        .map(match -> match.group().lines().map(QuotedDefaultsTest::cells).toList())
        .map(lines -> new Table(lines.get(0), lines.stream().skip(2).toList()))
        .filter(table -> CLIENTS.containsKey(table.header().get(0)));
  }

  private static List<String> cells(String line) {
    return Arrays.stream(line.replace("`", "").split("\\|", -1))
        .skip(1)
        .map(String::strip)
        .toList();
  }

  private static Stream<String> faults(Table table) {
    int column = table.header().indexOf("default");
    if (column < 0 || table.rows().isEmpty()) {
      return Stream.of(table + " quotes no default");
    }
    return table.rows().stream()
        .flatMap(row -> fault(table.header().get(0), row.get(0), row.get(column)));
  }

  private static Stream<String> fault(String kind, String name, String quoted) {
    ConfigDef.ConfigKey key = CLIENTS.get(kind).configKeys().get(name);
    if (key == null) {
      return Stream.of(name + " is no " + kind);
    }
    String actual = key.hasDefault() ? written(key.defaultValue) : "required";
    return actual.equals(quoted)
        ? Stream.empty()
        : Stream.of(name + " is " + actual + ", not " + quoted);
  }

  private static String written(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(QuotedDefaultsTest::written).collect(joining(","));
    }
    return value instanceof Class<?> type ? type.getSimpleName() : String.valueOf(value);
  }
}
