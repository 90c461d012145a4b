package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Host;
import electsim.core.model.Member;
import electsim.core.model.Member.Role;
import electsim.core.model.Setup;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.MapOf;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The value of {@code nodes}: a count, or a list. */
final class NodesFormat implements Shape<List<NodesFormat.Entry>> {
  /**
   * One node, as written.
   *
   * @param host the keys in which its host differs from the common one
   * @param settings its own settings, which each algorithm reads in its own way
   */
  record Entry(
      int id, String site, Role role, Map<String, Value> host, Map<String, Value> settings) {
    Member member(Value commonHost) {
      Host own = (host.isEmpty() ? commonHost : commonHost.withAll(host)).as(HostFormat.SHAPE);
      return new Member(id, site, role, own);
    }
  }

  static final Shape<Long> ID_SHAPE = Scalars.whole(0, Member.MAX_ID);

  private static final Key<Long> ID = Key.required("id", ID_SHAPE, "The node's number.");
  private static final Key<String> SITE = Key.optional("site", Scalars.NAME, "Where it stands.");
  private static final Key<Role> ROLE =
      Key.of(
          "role",
          Scalars.choice(Role.class),
          Scalars.word(Role.VOTER),
          "An observer (etcd's learner, Zen's data-only node) neither votes nor leads."
              + " A spare is stopped, and no member until a procedure adds it.");
  private static final Key<Value> HOST =
      Key.optional("host", HostFormat.SHAPE.overlay(), "Where its host differs from the others'.");
  static final Key<Map<String, Value>> SETTINGS =
      Key.optional(
          "settings",
          new MapOf<>(Scalars.ANY),
          "Its own settings, for every listed algorithm that has the key.");

  private static final Shape<Long> COUNT = Scalars.whole(1, Setup.MAX_NODES);
  private static final Shape<List<Entry>> LIST =
      new ListOf<>(
          new Section<>(List.of(ID, SITE, ROLE, HOST, SETTINGS), NodesFormat::entry),
          1,
          Setup.MAX_NODES);

  private static Entry entry(Value node) {
    return new Entry(
        ID.get(node).intValue(),
        SITE.find(node).orElse(""),
        ROLE.get(node),
        HOST.find(node).map(NodesFormat::given).orElse(Map.of()),
        SETTINGS.value(node).map(NodesFormat::given).orElse(Map.of()));
  }

  /** An object's fields but for the nulls, which leave the common value in place. */
  private static Map<String, Value> given(Value object) {
    Value given = object;
    for (String key : object.fields().keySet()) {
      given = object.find(key).isPresent() ? given : given.without(key);
    }
    return given.fields();
  }

  @Override
  public List<Entry> read(Value value) {
    if (!value.isList()) {
      return ids(value).mapToObj(id -> new Entry(id, "", Role.VOTER, Map.of(), Map.of())).toList();
    }
    List<Entry> entries = LIST.read(value);
    Set<Long> seen = new HashSet<>();
    for (Value node : value.items()) {
      if (!seen.add(ID.get(node))) {
        throw node.error("repeats the id " + ID.get(node) + "; give each node its own");
      }
    }
    return entries;
  }

  private static IntStream ids(Value count) {
    return IntStream.rangeClosed(1, COUNT.read(count).intValue());
  }

  @Override
  public Value fill(Value value) {
    return value.isList() ? LIST.fill(value) : COUNT.fill(value);
  }

  @Override
  public Value change(Value value, String path, Change change) {
    Value list =
        value.isList()
            ? value
            : Value.of(
                value.origin(),
                Json.tree(ids(value).mapToObj(id -> Map.of(ID.name(), id)).toList()));
    return LIST.change(list, path, change);
  }

  @Override
  public ObjectNode schema() {
    return Shape.anyOf(COUNT.schema(), LIST.schema());
  }
}
