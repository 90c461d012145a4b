package electsim.workbench;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Case;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.ValueParser;
import electsim.scenarios.results.Identity;
import electsim.scenarios.run.Threads;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that the page may ask for, by name. Each request brings the scenario's {@code text}. */
final class Operations {
  /** What errors call that text, and what it is saved as. */
  static final String SOURCE = "scenario.json";

  /** What the page needs before all else. Its controls are made from the schema. */
  private record Opening(String text, JsonNode schema, List<Shipped.Listed> examples) {}

  /**
   * What a text amounts to.
   *
   * @param written null if it is not even JSON
   * @param cases empty if there is a problem
   */
  private record Checked(
      String text,
      @Nullable JsonNode written,
      List<Named> cases,
      List<String> warnings,
      @Nullable Problem problem) {}

  private record Named(String label, String where) {
    Named(Case subject) {
      this(subject.label(), Identity.where(subject.variant(), subject.point()));
    }
  }

  private final Catalog catalog;
  private final Map<String, Operation> byName;

  Operations(Path file, Catalog catalog, int threads) {
    this.catalog = catalog;
    Limits.requireWithin(Draft.load(file, catalog).check());
    String first = Starts.file(file, catalog).text();
    List<Shipped.Listed> examples = Shipped.listed();
    Comparer comparer = new Comparer(new Threads(threads));
    byName =
        Map.of(
            "open", answering(request -> new Opening(first, catalog.schema(), examples)),
            "example", answering(r -> checked(Starts.example(r.path("name").asText(), catalog))),
            "import", answering(request -> checked(Starts.imported(request))),
            "edit", answering(request -> checked(edited(request))),
            "compare", (r, reply) -> comparer.compare(scenario(text(r)), pinned(r), reply),
            "report", (r, reply) -> comparer.report(scenario(text(r)), pinned(r), reply),
            "play", answering(request -> stage(request).replays(request.path("around"))),
            "strike", answering(this::strike),
            "lengthen", answering(request -> stage(request).lengthened()));
  }

  @Nullable Operation named(String name) {
    return byName.get(name);
  }

  private static Operation answering(Function<JsonNode, Object> answer) {
    return (request, reply) -> reply.accept(answer.apply(request));
  }

  private static ScenarioText text(JsonNode request) {
    return new ScenarioText(request.path("text").asText());
  }

  private Scenario scenario(ScenarioText text) {
    Limits.requireFewCases(text.json());
    Scenario scenario = Draft.sealed(text.text(), SOURCE, catalog).check();
    Limits.requireWithin(scenario);
    scenario.requireRunnable();
    return scenario;
  }

  private @Nullable Scenario pinned(JsonNode request) {
    JsonNode pinned = request.path("pinned");
    return pinned.isTextual() ? scenario(new ScenarioText(pinned.asText())) : null;
  }

  private Checked checked(ScenarioText text) {
    JsonNode written = null;
    try {
      written = text.json();
      Scenario scenario = scenario(text);
      List<Named> cases = scenario.cases().stream().map(Named::new).toList();
      return new Checked(text.text(), written, cases, scenario.warnings(), null);
    } catch (BadInput bad) {
      return new Checked(text.text(), written, List.of(), List.of(), Problem.of(bad));
    }
  }

  /** Each edit has a {@code path}, and JSON to {@code set} there or to {@code add}, or neither. */
  private static ScenarioText edited(JsonNode request) {
    ScenarioText text = text(request);
    for (JsonNode edit : request.path("edits")) {
      JsonPointer path = JsonPointer.empty();
      for (JsonNode step : edit.path("path")) {
        path = path.appendProperty(step.asText());
      }
      if (edit.has("set")) {
        text = text.with(path, value(edit.path("set")));
      } else {
        text = edit.has("add") ? text.plus(path, value(edit.path("add"))) : text.without(path);
      }
    }
    return text;
  }

  /** It travels as text, since a browser's numbers cannot hold every seed. */
  private static JsonNode value(JsonNode spelt) {
    return ValueParser.parseArgument(spelt.asText(), new Origin(SOURCE, 0, "the value")).json();
  }

  private Stage stage(JsonNode request) {
    List<Integer> cases = request.path("cases").valueStream().map(JsonNode::asInt).toList();
    return new Stage(text(request), this::scenario, cases, request.path("trial").asLong());
  }

  private Object strike(JsonNode request) {
    return new FaultAtCursor(stage(request), Stage.nanos(request.path("at")), request.path("fault"))
        .make();
  }
}
