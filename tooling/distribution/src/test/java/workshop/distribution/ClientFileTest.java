package workshop.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class ClientFileTest {
  @Test
  void kafkaReadsASecretThatIsNotInTheFile() throws Exception {
    Properties client = new Properties();
    client.put("bootstrap.servers", "127.0.0.1:1");
    client.put("ssl.key.password", "hunter2 é${x:y}");
    client.put("some.plugin.token", "hunter3");

    Path file = ClientFile.write(client);

    assertThat(Files.readString(file)).doesNotContain("hunter");
    AdminClientConfig read = new AdminClientConfig(Utils.loadProps(file.toString()));
    assertThat(read.getPassword("ssl.key.password").value()).isEqualTo("hunter2 é${x:y}");
    assertThat(read.originals()).containsEntry("some.plugin.token", "hunter3");
  }
}
