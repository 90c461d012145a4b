package electsim.scenarios.input;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses JSON with comments and trailing commas, and notes the line of every value. */
public final class ValueParser {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(32).build())
          .build();

  private ValueParser() {}

  /** Parses a whole document. */
  public static Value parse(byte[] bytes, String source) {
    return parse(bytes, new Origin(source, 1, ""));
  }

  /** The tokens of a document, for one who needs to know where each stands. */
  public static JsonParser tokens(String text) throws IOException {
    return FACTORY.createParser(text.toCharArray());
  }

  /** Parses a command line's value: JSON if it is JSON, and otherwise a string without quotes. */
  public static Value parseArgument(String text, Origin origin) {
    try {
      return parse(text.getBytes(StandardCharsets.UTF_8), origin);
    } catch (BadInput notJson) {
      if (text.startsWith("{") || text.startsWith("[")) {
        throw notJson;
      }
      return Value.of(origin, JsonNodeFactory.instance.textNode(text));
    }
  }

  private static Value parse(byte[] bytes, Origin origin) {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      try {
        if (parser.nextToken() == null) {
          throw origin.error("is empty; the least is {\"nodes\": 3, \"algorithms\": [\"raft\"]}");
        }
        Value value = value(parser, origin);
        if (parser.nextToken() != null) {
          throw BadInput.at(
              origin.source(), line(parser, origin), "there is more after the end; remove it");
        }
        return value;
      } catch (JsonProcessingException e) {
        int line = origin.line() == 0 ? 0 : parser.currentLocation().getLineNr();
        throw BadInput.at(origin.source(), line, "not valid JSON" + near(parser) + ": " + why(e));
      }
    } catch (IOException e) {
      throw BadInput.of(origin.source(), e);
    }
  }

  private static String near(JsonParser parser) {
    String pointer = parser.getParsingContext().pathAsPointer().toString();
    return pointer.isEmpty() ? "" : " near " + pointer.substring(1).replace('/', '.');
  }

  /** Jackson's reason, less its advice to programmers. */
  private static String why(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceAll("\\[Source: .*?; line: (\\d+).*?]", "line $1")
        .replaceAll("(: enable|, from) `.*?`( to allow)?", "");
  }

  private static Value value(JsonParser parser, Origin origin) throws IOException {
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      Map<String, Value> fields = new LinkedHashMap<>();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        Origin at = origin.child(key, line(parser, origin));
        parser.nextToken();
        Value earlier = fields.put(key, value(parser, at));
        if (earlier != null) {
          int first = earlier.origin().line();
          throw at.error(
              "is repeated" + (first > 0 ? " (first on line " + first + ")" : "") + "; keep one");
        }
      }
      return Value.object(origin, fields);
    }
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      List<Value> items = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(value(parser, origin.child(String.valueOf(items.size()), line(parser, origin))));
      }
      return Value.list(origin, items);
    }
    return Value.of(origin, scalar(parser, origin));
  }

  private static JsonNode scalar(JsonParser parser, Origin origin) throws IOException {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (parser.currentToken()) {
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> nodes.numberNode(parser.getIntValue());
            case LONG -> nodes.numberNode(parser.getLongValue());
            default -> throw origin.error("is too large a number");
          };
      case VALUE_NUMBER_FLOAT -> {
        if (!Double.isFinite(parser.getDoubleValue())) {
          throw origin.error("is too large a number");
        }
        yield nodes.numberNode(parser.getDoubleValue());
      }
      default -> nodes.nullNode();
    };
  }

  private static int line(JsonParser parser, Origin origin) {
    return origin.line() == 0 ? 0 : parser.currentTokenLocation().getLineNr();
  }
}
