package workshop.incidents;

import java.util.List;
import java.util.stream.Stream;

/** The supervisor's answer to a command: its exit status, and what it prints. */
public record Answer(int status, List<String> lines) {
  static Answer done(List<String> lines) {
    return new Answer(0, lines);
  }

  static Answer fromWords(List<String> words) {
    return new Answer(Integer.parseInt(words.getFirst()), words.subList(1, words.size()));
  }

  List<String> toWords() {
    return Stream.concat(Stream.of(Integer.toString(status)), lines.stream()).toList();
  }
}
