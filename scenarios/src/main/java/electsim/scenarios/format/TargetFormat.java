package electsim.scenarios.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Member;
import electsim.core.model.Target;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Value;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The nodes that a fault hits: an id, a word, a site, or a list of those. */
final class TargetFormat implements Shape<List<Target>> {
  static final Shape<List<Target>> SHAPE = new TargetFormat();

  private static final String SITE = "site:";
  private static final Shape<Target.Word> WORD = Scalars.choice(Target.Word.class);
  private static final Shape<Target> ONE =
      Scalars.of(
          Shape.anyOf(
              NodesFormat.ID_SHAPE.schema(),
              WORD.schema(),
              Shape.schemaOf("string").put("pattern", "^" + SITE + ".")),
          TargetFormat::one);
  private static final Shape<List<Target>> MANY = new ListOf<>(ONE, 1, Member.MAX_ID);

  private TargetFormat() {}

  @Override
  public List<Target> read(Value value) {
    return value.isList() ? MANY.read(value) : List.of(one(value));
  }

  private static Target one(Value value) {
    if (value.scalar().isNumber()) {
      return new Target.Id(NodesFormat.ID_SHAPE.read(value).intValue());
    }
    String text = value.scalar().asText().strip();
    String lowerCase = text.toLowerCase(Locale.ROOT);
    if (lowerCase.startsWith(SITE) && !text.substring(SITE.length()).isBlank()) {
      return new Target.Site(text.substring(SITE.length()).strip());
    }
    List<String> words = Stream.of(Target.Word.values()).map(Scalars::word).toList();
    if (!words.contains(lowerCase)) {
      throw value.error(
          "must be a node's id without quotes, \"site:NAME\" or a word, not "
              + value.json()
              + "; "
              + Nearest.advice(text, words));
    }
    return WORD.read(value);
  }

  @Override
  public Value change(Value value, String path, Change change) {
    Value list = value.isList() ? value : Value.list(value.origin(), List.of(value));
    return MANY.change(list, path, change);
  }

  @Override
  public ObjectNode schema() {
    return Shape.anyOf(ONE.schema(), MANY.schema());
  }

  static JsonNode write(List<Target> targets) {
    return targets.size() == 1 ? writeList(targets).get(0) : writeList(targets);
  }

  static JsonNode writeList(List<Target> targets) {
    return Json.tree(targets.stream().map(TargetFormat::spell).toList());
  }

  private static Object spell(Target target) {
    if (target instanceof Target.Id node) {
      return node.id();
    }
    return target instanceof Target.Site site
        ? SITE + site.name()
        : Scalars.word((Target.Word) target);
  }
}
