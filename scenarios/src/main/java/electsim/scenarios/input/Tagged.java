package electsim.scenarios.input;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** An object whose tag, such as its {@code type}, decides which other keys it has. */
public final class Tagged<T> implements Shape<T> {
  public static final String TYPE = "type";

  private final String tag;
  private final Map<String, Section<T>> sections = new LinkedHashMap<>();
  private final Map<String, String> hints = new LinkedHashMap<>();

  public Tagged() {
    this(TYPE);
  }

  public Tagged(String tag) {
    this.tag = tag;
  }

  /** Declares one more type. */
  public Tagged<T> type(
      String type, String description, List<? extends Key<?>> keys, Function<Value, T> reader) {
    List<Key<?>> all = new ArrayList<>(keys);
    all.add(0, Key.required(tag, Scalars.choice(List.of(type)), description));
    sections.put(type, new Section<>(all, reader));
    return this;
  }

  /** Declares what to tell one who asks for a type that does not exist, but is often wanted. */
  public Tagged<T> hint(String advice, String... words) {
    List.of(words).forEach(word -> hints.put(word, advice));
    return this;
  }

  /** The type that the object names, as it is declared. */
  public String typeOf(Value value) {
    Value type = value.find(tag).orElseThrow(() -> untyped(value));
    return Scalars.choice(List.copyOf(sections.keySet()), hints).read(type);
  }

  /** The keys of the type that the object names. */
  public Section<T> sectionOf(Value value) {
    return Objects.requireNonNull(sections.get(typeOf(value)));
  }

  private BadInput untyped(Value value) {
    return value.error(
        "needs the key \"" + tag + "\", which is one of " + String.join(", ", sections.keySet()));
  }

  @Override
  public T read(Value value) {
    return sectionOf(value).read(value);
  }

  @Override
  public Value fill(Value value) {
    return sectionOf(value).fill(value);
  }

  /** A change of type drops the keys that only the old type has. */
  @Override
  public Value change(Value value, String path, Change change) {
    if (!path.equals(tag)) {
      if (value.find(tag).isEmpty()) {
        throw change.matchesNothing("the value there has no %s; set its %<s first".formatted(tag));
      }
      return sectionOf(value).change(value, path, change);
    }
    Value changed = value.with(tag, change.value());
    if (value.find(tag).isPresent()) {
      List<String> kept = sectionOf(changed).names();
      for (String key : sectionOf(value).names()) {
        changed = kept.contains(key) ? changed : changed.without(key);
      }
    }
    return changed;
  }

  @Override
  public ObjectNode schema() {
    return Shape.anyOf(sections.values().stream().map(Section::schema).toArray(ObjectNode[]::new));
  }
}
