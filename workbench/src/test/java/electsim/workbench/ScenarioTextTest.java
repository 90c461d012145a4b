package electsim.workbench;

import static com.fasterxml.jackson.core.JsonPointer.compile;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ScenarioTextTest {
  private static final ScenarioText COMMENTED =
      new ScenarioText(
          """
          // Ours, "as it stands" {
          {
            "name": "Zürich 🙂, # not a comment",
            "nodes": 3, // two would do, said nobody
            "algorithms": ["raft", /* then, */ "etcd",],
            "faults": [{ "type": "kill", "target": 1 }],
            "host": {},
            "trials": 10 # few
          }
          """);

  @Test
  void editsKeepCommentsAndLayout() {
    ScenarioText edited =
        COMMENTED
            .with(compile("/nodes"), Json.tree(5))
            .with(compile("/algorithms/0/type"), Json.tree("raft"))
            .with(compile("/algorithms/0/fd.ping"), Json.tree("1s"))
            .plus(compile("/faults"), Json.tree(Map.of("type", "heal")))
            .without(compile("/host"))
            .with(compile("/network/loss"), Json.tree(0.01));

    assertThat(edited.text())
        .isEqualTo(
            """
            // Ours, "as it stands" {
            {
              "name": "Zürich 🙂, # not a comment",
              "nodes": 5, // two would do, said nobody
              "algorithms": [{ "type": "raft", "fd.ping": "1s" }, /* then, */ "etcd",],
              "faults": [
                { "type": "kill", "target": 1 },
                { "type": "heal" }
              ],
              "trials": 10, # few
              "network": { "loss": 0.01 }
            }
            """);
  }

  @Test
  void removingWhatWasAddedGivesTheTextBack() {
    for (String path : List.of("/seed", "/faults/0/at", "/host/fsync")) {
      assertThat(COMMENTED.with(compile(path), Json.tree("1s")).without(compile(path)))
          .isEqualTo(COMMENTED);
    }
  }

  @Property(tries = 100, seed = "1")
  void anyEditsOfTheTextAreThoseOfItsTree(@ForAll long seed) {
    Random random = new Random(seed);
    List<JsonNode> values =
        List.of(
            Json.tree(-1.5),
            Json.tree("a\"//,"),
            Json.tree(List.of(Map.of("k", true), 2)),
            Json.object());
    ScenarioText text = COMMENTED;
    JsonNode tree = text.json();
    for (int step = 0; step < 12; step++) {
      List<JsonPointer> containers = new ArrayList<>();
      collect(tree, JsonPointer.empty(), containers);
      JsonPointer path = containers.get(random.nextInt(containers.size()));
      JsonNode value = values.get(random.nextInt(values.size())).deepCopy();
      int place = random.nextInt(tree.at(path).size() + 1);
      boolean removes = random.nextBoolean();
      if (tree.at(path) instanceof ArrayNode list) {
        path = path.appendIndex(place);
        list.remove(place);
        if (!removes) {
          list.insert(place, value);
        }
      } else if (tree.at(path) instanceof ObjectNode object) {
        String key =
            object
                .propertyStream()
                .map(Map.Entry::getKey)
                .skip(place)
                .findFirst()
                .orElse("a/" + step);
        path = path.appendProperty(key);
        object.remove(key);
        if (!removes) {
          object.set(key, value);
        }
      }
      text = removes ? text.without(path) : text.with(path, value);
      assertThat(text.json()).as(text.text()).isEqualTo(tree);
    }
  }

  private static void collect(JsonNode node, JsonPointer path, List<JsonPointer> containers) {
    if (node.isContainerNode()) {
      containers.add(path);
    }
    node.properties()
        .forEach(e -> collect(e.getValue(), path.appendProperty(e.getKey()), containers));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node.get(i), path.appendIndex(i), containers);
    }
  }

  @Test
  void everyShippedScenarioOpensAsATextThatNeedsNoFileAndIsWithinTheLimits() {
    Catalog catalog = Catalog.installed();
    for (Shipped.Listed each : Shipped.listed()) {
      Scenario opened =
          Draft.sealed(Starts.example(each.scenario(), catalog).text(), "x", catalog).check();

      assertThat(opened.json())
          .as(each.scenario())
          .isEqualTo(Shipped.scenario(each.scenario() + ".json").json());
      Limits.requireWithin(opened);
    }
    assertThat(Starts.example("examples/three-regions", catalog).text())
        .startsWith("// Five voters")
        .doesNotContain("regions.csv");
  }

  @Test
  void aCancelledRequestLeavesTheShippedScenariosReadable() {
    Catalog catalog = Catalog.installed();
    Thread.currentThread().interrupt();
    try {
      assertThat(Starts.example("examples/leader-crash", catalog).text()).contains("crash");
    } finally {
      Thread.interrupted();
    }
  }
}
