package electsim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.ValueParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ShippedTest {
  private static final JsonSchema SCHEMA =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
          .getSchema(Catalog.installed().schema());

  static List<String> all() {
    return Shipped.scenarios("");
  }

  @ParameterizedTest
  @MethodSource("all")
  void loadsAndSuitsTheSchemaBothAsWrittenAndFilledIn(String name) throws IOException {
    JsonNode written = ValueParser.parse(Files.readAllBytes(Shipped.path(name)), name).json();
    JsonNode filled = Shipped.scenario(name).json();

    assertThat(SCHEMA.validate(written)).isEmpty();
    assertThat(SCHEMA.validate(filled)).isEmpty();
    assertThat(Draft.of(filled, name, Catalog.installed()).check().json()).isEqualTo(filled);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'trails': 1",
        "'host': {'fsync': 2}",
        "'faults': [{'type': 'kill'}]",
        "'algorithms': [{'type': 'raft', 'tickTime': 1}]"
      })
  void theSchemaRefusesWhatTheReaderDoes(String keys) throws IOException {
    String text = "{'nodes': 3, 'algorithms': ['raft'], " + keys + "}";

    assertThat(SCHEMA.validate(Json.MAPPER.readTree(text.replace('\'', '"')))).isNotEmpty();
  }

  /** The module experiments runs them, and holds them to it. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "five-or-six-nodes",
        "killed-or-silent",
        "three-regions",
        "unsafe-quorum",
        "workload",
        "zookeeper-observers",
        "zookeeper-predictions",
        "zookeeper-sessions",
        "zookeeper-sixth-server",
        "zookeeper-two-data-centres"
      })
  void anExampleThatMakesAClaimStatesItAsAnExpectation(String name) {
    assertThat(Shipped.scenario("examples/" + name + ".json").expectations()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"scenarios/examples/leader-crash.json", "examples/leader-crash", "leader-crash"})
  void isFoundByNameFromAnyFolder(String name) {
    assertThat(Shipped.display(Shipped.locate(Path.of(name))))
        .isEqualTo("scenarios/examples/leader-crash.json");
  }

  @Test
  void neverStandsInForAUsersMissingFile() {
    assertThatThrownBy(() -> Shipped.locate(Path.of("leader-crash.json")))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> Shipped.locate(Path.of("examples/leader-crush")))
        .hasMessageContaining("did you mean \"examples/leader-crash\"?");
  }
}
