package workshop.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static workshop.cli.Laptop.succeed;
import static workshop.cli.OpenTerminal.SOON;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import workshop.dashboard.Browser;

/** The page of an attendee with a prefix, a login and the usual ACLs, as they run the solutions. */
@Tag("maintainers")
class DashboardOfExercisesIT {
  private static Checkout checkout;
  private static SecuredBroker broker;
  private static Laptop ada;
  private static OpenTerminal dashboard;
  private static Browser browser;

  @BeforeAll
  static void openThePage(@TempDir Path secrets) throws Exception {
    checkout = Checkout.temporary();
    broker = new SecuredBroker(checkout.workspace, secrets);
    Laptop instructor = laptopOf("instructor");
    succeed(SharedClusterIT.asDocumented(instructor, "kafka-acls", "ada"));
    SOON.until(() -> broker.owner.describeAcls(AclBindingFilter.ANY).values().get().size() == 4);
    succeed(instructor.with("WORKSHOP_PREFIX", "bob-").generator("payments", 1));
    ada = laptopOf("ada").with("WORKSHOP_PREFIX", "ada-");
    dashboard = new OpenTerminal(ada.workshop("dashboard", "--port", "0"));
    browser = Browser.chromium();
  }

  @AfterEach
  void showsNoSecretAndNothingOfOthers() {
    assertThat(browser.text("body"))
        .doesNotContain("bob-payments", SecuredBroker.SECRET, "failed:");
  }

  @AfterAll
  static void leavesNoProcess() {
    browser.close();
    dashboard.close();
    broker.close();
    checkout.close();
  }

  /** An aborted fee is in the log only if it was sent before the abort. PageIT always has one. */
  @Test
  void anAbortedFeeIsNotASecondCharge() {
    succeed(ada.generator("payments", 8));
    try (OpenTerminal program = new OpenTerminal(ada.solution("14"))) {
      program.awaitOutput("(?s)aborted.*fees committed");
      open("ada-fees&isolation=read_committed");
      SOON.until(() -> browser.count(".strip button") == 8);
    }
    browser.choose("#isolation", "read_uncommitted");

    SOON.untilAsserted(() -> {
      assertThat(browser.count(".strip button:not(.aborted)")).isEqualTo(8);
      assertThat(browser.texts(".strip .marker")).contains("commit");
      assertThat(browser.count(".strip .gap")).isZero();
    });
    browser.photograph("dashboard-fees");
  }

  @Test
  void workersThatHaveFinishedHaveNoLag() {
    succeed(ada.generator("thumbnail-jobs", 200));
    open("ada-thumbnail-jobs");
    try (OpenTerminal first = new OpenTerminal(ada.solution("15"));
        OpenTerminal second = new OpenTerminal(ada.solution("15"))) {
      SOON.until(() -> (first.output() + second.output()).contains("upload-200"));
      browser.awaitText("[data-key='ada-thumbnail-workers']", "2 members", "lag: 0 records");
    }
    assertThat(
            succeed(ada.kafkaExec("kafka-share-groups --describe --group ada-thumbnail-workers")))
        .containsPattern("(?m)ada-thumbnail-jobs +0 +\\d+ +0 *$");
    browser.awaitText(".legend", "share group's start");
  }

  @Test
  void avroIsDecodedWithTheSchemaInATopic() {
    succeed(ada.solution("16"));
    open("ada-avro-orders&open=0:1");
    browser.awaitText("#record", "Decoded from Avro's single-object", "\"coupon\": \"SPRING\"");
  }

  @Test
  void avroIsDecodedWithTheRegistrysSchemaAfterTheRunHasEnded() {
    succeed(ada.workshop("run", "21", "--solution", "--", "write", "1"));
    open("ada-addresses");
    browser.find(".strip .record").click();
    browser.awaitText("#record", "Decoded from a schema registry's", "id 1", "\"street\": ");
    browser.photograph("dashboard-avro");
  }

  @Test
  void aTopicThatMayNotBeReadIsNeitherEmptyNorLoading() throws Exception {
    succeed(ada.generator("sales", 3));
    var sales = new ResourcePattern(ResourceType.TOPIC, "ada-sales", PatternType.LITERAL);
    var noReading =
        new AccessControlEntry("User:ada", "*", AclOperation.READ, AclPermissionType.DENY);
    broker.owner.createAcls(List.of(new AclBinding(sales, noReading))).all().get();
    SOON.until(() -> broker.owner.describeAcls(AclBindingFilter.ANY).values().get().size() == 5);

    open("ada-sales");
    browser.awaitText("#log", "its log cannot be read now");
  }

  private static void open(String topic) {
    browser.driver.get(dashboard.awaitOutput("http://\\S+/") + "?topic=" + topic);
  }

  private static Laptop laptopOf(String user) throws Exception {
    return new Laptop(
        checkout, Map.of("WORKSHOP_CLIENT_CONFIG", broker.save(broker.settingsOf(user))));
  }
}
