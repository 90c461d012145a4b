package electsim.scenarios.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The shapes of plain values. */
public final class Scalars {
  public static final Shape<String> TEXT = of(Shape.schemaOf("string"), Scalars::text);
  public static final Shape<String> TEXT_OR_NUMBER =
      of(Shape.anyOf(Shape.schemaOf("string"), Shape.schemaOf("number")), Scalars::text);

  /** Short text that names something. */
  public static final Shape<String> NAME =
      of(Shape.schemaOf("string").put("minLength", 1).put("maxLength", 200), Scalars::name);

  public static final Shape<Boolean> FLAG = of(Shape.schemaOf("boolean"), Scalars::flag);
  public static final Shape<Double> NUMBER = of(Shape.schemaOf("number"), Scalars::number);
  public static final Shape<Double> SHARE =
      of(Shape.schemaOf("number").put("minimum", 0).put("maximum", 1), Scalars::share);

  /** Anything, left to be read once its shape is known. */
  public static final Shape<Value> ANY =
      new Shape<>() {
        @Override
        public Value read(Value value) {
          return value;
        }

        @Override
        public ObjectNode schema() {
          return JsonNodeFactory.instance.objectNode();
        }

        @Override
        public Value change(Value value, String path, Change change) {
          return value.isObject()
              ? new MapOf<>(this).change(value, path, change)
              : new ListOf<>(this, 0, Integer.MAX_VALUE).change(value, path, change);
        }
      };

  private Scalars() {}

  public static <T> Shape<T> of(ObjectNode schema, Function<Value, T> reader) {
    return new Shape<>() {
      @Override
      public T read(Value value) {
        return reader.apply(value);
      }

      @Override
      public ObjectNode schema() {
        return schema.deepCopy();
      }
    };
  }

  public static Shape<Long> whole(long least, long most) {
    return of(
        Shape.schemaOf("integer").put("minimum", least).put("maximum", most),
        value -> {
          JsonNode json = value.scalar();
          if (!json.canConvertToExactIntegral()
              || !json.canConvertToLong()
              || json.longValue() < least
              || json.longValue() > most) {
            throw value.mustBe(
                String.format(Locale.ROOT, "a whole number from %d to %d", least, most));
          }
          return json.longValue();
        });
  }

  /**
   * One of some words, in any letter case. A word that looks like a boolean or a number may be
   * written as one.
   */
  public static Shape<String> choice(List<String> words) {
    return choice(words, Map.of());
  }

  /** Likewise, with what to tell one who writes a word, in lower case, that is not among them. */
  static Shape<String> choice(List<String> words, Map<String, String> hints) {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    for (String word : words) {
      schema.withArrayProperty("enum").add(word);
      if (!literal(word).isTextual()) {
        schema.withArrayProperty("enum").add(literal(word));
      }
    }
    return of(
        schema,
        value -> {
          String text = text(value);
          if (words.contains(text)) {
            return text;
          }
          return words.stream()
              .filter(text.strip()::equalsIgnoreCase)
              .findFirst()
              .orElseThrow(
                  () -> {
                    String hint = hints.get(text.strip().toLowerCase(Locale.ROOT));
                    String advice = hint == null ? Nearest.advice(text, words) : hint;
                    return value.error("cannot be \"" + text + "\"; " + advice);
                  });
        });
  }

  /** One of an enum's constants, in lower case. */
  public static <E extends Enum<E>> Shape<E> choice(Class<E> type) {
    return choice(type.getEnumConstants());
  }

  /** One of these constants, as {@link #word} spells it. */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public static <E extends Enum<E>> Shape<E> choice(E... constants) {
    List<String> spellings = Stream.of(constants).map(Scalars::word).toList();
    Shape<String> words = choice(spellings);
    return of(words.schema(), value -> constants[spellings.indexOf(words.read(value))]);
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** A word as the boolean or number that it looks like, or else as a string. */
  public static JsonNode literal(String word) {
    return word.matches("true|false|[1-9]\\d{0,8}(\\.\\d{0,4}[1-9])?")
        ? ValueParser.parseArgument(word, new Origin(word, 0, "")).scalar()
        : JsonNodeFactory.instance.textNode(word);
  }

  private static String text(Value value) {
    JsonNode json = value.scalar();
    if (json.isMissingNode() || json.isNull()) {
      throw value.mustBe("text in quotes");
    }
    return json.asText();
  }

  private static String name(Value value) {
    String name = text(value);
    if (name.isBlank() || name.length() > 200) {
      throw value.mustBe("a name of 1 to 200 characters");
    }
    return name;
  }

  private static boolean flag(Value value) {
    if (!value.scalar().isBoolean()) {
      throw value.mustBe("true or false, without quotes");
    }
    return value.scalar().booleanValue();
  }

  private static double number(Value value) {
    if (!value.scalar().isNumber()) {
      throw value.mustBe("a number without quotes or unit");
    }
    return value.scalar().doubleValue();
  }

  private static double share(Value value) {
    double share = value.scalar().doubleValue();
    if (!value.scalar().isNumber() || share < 0 || share > 1) {
      throw value.mustBe("a share from 0 to 1, such as 0.05 for 5%");
    }
    return share;
  }
}
