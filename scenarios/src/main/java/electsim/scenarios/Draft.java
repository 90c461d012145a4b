package electsim.scenarios;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.format.RttTable;
import electsim.scenarios.format.ScenarioFormat;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.InputFiles;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Value;
import electsim.scenarios.input.ValueParser;
import electsim.scenarios.results.Version;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scenario as written, which takes overrides and is checked only once they are all in. */
public final class Draft {
  private static final Path HERE = Path.of("");

  private final Catalog catalog;

  /** Where the files are that it names; null if it may name none. */
  private final @Nullable Path folder;

  private final Value value;
  private final List<String> warnings;

  private Draft(Catalog catalog, @Nullable Path folder, Value value, List<String> warnings) {
    this.catalog = catalog;
    this.folder = folder;
    this.value = value;
    this.warnings = List.copyOf(warnings);
  }

  public static Draft load(Path file, Catalog catalog) {
    Path folder = file.getParent() == null ? HERE : file.getParent();
    return of(ValueParser.parse(InputFiles.read(file), Shipped.display(file)), folder, catalog);
  }

  /** Reads text, which errors call {@code source}. */
  public static Draft parse(String text, String source, Catalog catalog) {
    return of(ValueParser.parse(text.getBytes(StandardCharsets.UTF_8), source), HERE, catalog);
  }

  /** As {@link #parse}, for text that must not make this machine read a file. */
  public static Draft sealed(String text, String source, Catalog catalog) {
    return of(ValueParser.parse(text.getBytes(StandardCharsets.UTF_8), source), null, catalog);
  }

  /** Takes JSON, such as the scenario of a stored summary. */
  public static Draft of(JsonNode json, String source, Catalog catalog) {
    return of(Value.of(new Origin(source, 0, ""), json), HERE, catalog);
  }

  private static Draft of(Value value, @Nullable Path folder, Catalog catalog) {
    long format = value.objectAt(ScenarioFormat.FORMAT.name()).scalar().longValue();
    Version.refuseNewer(value.origin().source(), format);
    return new Draft(catalog, folder, RttTable.inline("", value, folder), List.of());
  }

  /** Applies {@code PATH=VALUE}, as --set does. The value is JSON, or a string without quotes. */
  public Draft set(String assignment) {
    int equals = assignment.indexOf('=');
    if (equals <= 0) {
      throw BadInput.at("--set", 0, assignment + " must be PATH=VALUE, such as network.loss=0.01");
    }
    String path = assignment.substring(0, equals).strip();
    String text = assignment.substring(equals + 1).strip();
    return override(path, ValueParser.parseArgument(text, new Origin("--set", 0, path)));
  }

  /** Applies the command line's --set, --trials and --seed. */
  public Draft withFlags(List<String> assignments, @Nullable Long trials, @Nullable Long seed) {
    Draft draft = this;
    for (String assignment : assignments) {
      draft = draft.set(assignment);
    }
    draft = trials == null ? draft : draft.flag(ScenarioFormat.TRIALS.name(), trials);
    return seed == null ? draft : draft.flag(ScenarioFormat.SEED.name(), seed);
  }

  private Draft flag(String key, long number) {
    Origin origin = new Origin("the command line", 0, "--" + key);
    return override(key, Value.of(origin, Json.tree(number)));
  }

  /**
   * Overrides a key. A swept path is pinned to the one value.
   *
   * @param json a JSON node, or a string, number, boolean, list or map; null restores the default
   */
  public Draft with(String path, @Nullable Object json) {
    JsonNode node = json == null ? Json.MAPPER.nullNode() : Json.tree(json);
    return override(path, Value.of(new Origin(value.origin().source(), 0, path), node));
  }

  private Draft override(String path, Value given) {
    Value replacement = RttTable.inline(path, given, folder);
    List<String> heard = new ArrayList<>(warnings);
    Value changed = catalog.format().apply(value, new Change(path, replacement, heard::add));
    Value sweep = changed.objectAt(ScenarioFormat.SWEEP.name());
    if (sweep.find(path).isPresent()) {
      Value pinned = Value.list(replacement.origin(), List.of(replacement));
      changed = changed.with(ScenarioFormat.SWEEP.name(), sweep.with(path, pinned));
    } else if (Change.firstKey(path, sweep.fields().keySet()).isPresent()) {
      heard.add("the sweep replaces " + path);
    }
    Value variants = changed.objectAt(ScenarioFormat.VARIANTS.name());
    for (String name : variants.fields().keySet()) {
      Value variant = variants.objectAt(name);
      if (path.equals(ScenarioFormat.TRIALS.name())) {
        variants = variants.with(name, variant.without(path));
        changed = changed.with(ScenarioFormat.VARIANTS.name(), variants);
      } else if (Change.firstKey(path, variant.fields().keySet()).isPresent()) {
        heard.add("the variant " + name + " keeps its own " + path);
      }
    }
    return new Draft(catalog, folder, changed, heard);
  }

  /**
   * Checks the scenario and every case of it.
   *
   * @throws BadInput at the first fault
   */
  public Scenario check() {
    return new Scenario(this);
  }

  /** As it is written, but with each file that it names replaced by what that holds. */
  public JsonNode json() {
    return value.json();
  }

  Draft replacedBy(Value scenario) {
    return new Draft(catalog, folder, scenario, List.of());
  }

  Catalog catalog() {
    return catalog;
  }

  Value value() {
    return value;
  }

  List<String> warnings() {
    return warnings;
  }
}
