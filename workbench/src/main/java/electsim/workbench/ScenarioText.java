package electsim.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.ValueParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A scenario as its author wrote it. An edit changes one value, and keeps comments and layout. */
record ScenarioText(String text) {
  private static final Pattern BLANK_OR_COMMENT =
      Pattern.compile("\\s++|(?://|#)[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*+(?:(?://|#)[^\\n]*+)?\\n");
  private static final String INDENT = "  ";
  private static final int WIDTH = 60;

  /**
   * Where a value stands.
   *
   * @param key its name, or its place in a list
   * @param start that of its name, if it has one
   */
  private record Part(String key, int start, int valueStart, int end, List<Part> parts) {
    Optional<Part> part(String name) {
      return parts.stream().filter(part -> part.key.equals(name)).findFirst();
    }
  }

  /** Throws {@link BadInput} if the text is not JSON. */
  JsonNode json() {
    return ValueParser.parse(text.getBytes(UTF_8), Operations.SOURCE).json();
  }

  /** Sets a value, and makes any objects on the way to it. In a list, a new place is its end. */
  ScenarioText with(JsonPointer path, JsonNode value) {
    Part part = root();
    for (JsonPointer rest = path; !rest.matches(); rest = rest.tail()) {
      Optional<Part> inner = part.part(rest.getMatchingProperty());
      if (inner.isEmpty()) {
        return isList(part) || isObject(part)
            ? append(part, rest.getMatchingProperty(), nest(rest.tail(), value))
            : replace(part, nest(rest, value));
      }
      part = inner.get();
    }
    return replace(part, value);
  }

  /** Adds an item to a list, which need not be there yet. */
  ScenarioText plus(JsonPointer list, JsonNode item) {
    JsonNode items = json().at(list);
    return items.isArray()
        ? with(list.appendIndex(items.size()), item)
        : with(list, Json.tree(List.of(item)));
  }

  ScenarioText without(JsonPointer path) {
    Part parent = root();
    for (JsonPointer rest = path; !rest.matches(); rest = rest.tail()) {
      Optional<Part> inner = parent.part(rest.getMatchingProperty());
      if (inner.isEmpty()) {
        break;
      }
      if (rest.tail().matches()) {
        return remove(parent, inner.get());
      }
      parent = inner.get();
    }
    return this;
  }

  private static JsonNode nest(JsonPointer path, JsonNode value) {
    return path.matches()
        ? value
        : Json.object().set(path.getMatchingProperty(), nest(path.tail(), value));
  }

  private ScenarioText replace(Part part, JsonNode value) {
    return splice(part.valueStart, part.end, spell(value, indentAt(part.start)));
  }

  private ScenarioText append(Part parent, String key, JsonNode value) {
    String outer = indentAt(parent.valueStart);
    String name = isList(parent) ? "" : Json.tree(key) + ": ";
    if (parent.parts.isEmpty()) {
      String pad = isList(parent) ? "" : " ";
      int inside = parent.valueStart + 1;
      return splice(inside, inside, pad + name + spell(value, outer) + pad);
    }
    Part last = parent.parts.get(parent.parts.size() - 1);
    if (beginsLine(last.start)) {
      String indent = indentAt(last.start);
      int end = text.substring(0, parent.end - 1).stripTrailing().length();
      ScenarioText longer = splice(end, end, "\n" + indent + name + spell(value, indent));
      return commaAfter(last) < 0 ? longer.splice(last.end, last.end, ",") : longer;
    }
    String written = text.substring(parent.valueStart, parent.end);
    if (isList(parent) && value.isObject() && !written.contains("\n") && !written.contains("/*")) {
      List<String> items = new ArrayList<>();
      parent.parts.forEach(item -> items.add(text.substring(item.start, item.end)));
      items.add(spell(value, outer + INDENT));
      return splice(parent.valueStart, parent.end, "[" + lines(items, outer) + "]");
    }
    return splice(last.end, last.end, ", " + name + spell(value, outer));
  }

  private ScenarioText remove(Part parent, Part part) {
    if (parent.parts.size() == 1) {
      return splice(parent.valueStart + 1, parent.end - 1, "");
    }
    int place = parent.parts.indexOf(part);
    int comma = commaAfter(part);
    int from = part.start;
    int to = comma < 0 ? part.end : comma + 1;
    Matcher rest = REST_OF_LINE.matcher(text).region(to, text.length());
    if (beginsLine(from) && rest.lookingAt()) {
      from = lineStart(from);
      to = rest.end();
    } else {
      while (place > 0 && text.charAt(from - 1) == ' ') {
        from--;
      }
      while (place == 0 && text.charAt(to) == ' ') {
        to++;
      }
    }
    ScenarioText shorter = splice(from, to, "");
    if (comma >= 0) {
      return shorter;
    }
    int needless = commaAfter(parent.parts.get(place - 1));
    return shorter.splice(needless, needless + 1, "");
  }

  /** On one line if that is short, or has no object inside. */
  private static String spell(JsonNode value, String indent) {
    if (!value.isContainerNode() || value.isEmpty()) {
      return Json.pretty(value).strip();
    }
    List<String> parts = new ArrayList<>();
    if (value.isArray()) {
      value.forEach(item -> parts.add(spell(item, indent + INDENT)));
    } else {
      value.forEachEntry((k, v) -> parts.add(Json.tree(k) + ": " + spell(v, indent + INDENT)));
    }
    String line = String.join(", ", parts);
    boolean flat = line.length() <= WIDTH || value.valueStream().noneMatch(JsonNode::isObject);
    if (value.isArray()) {
      return "[" + (flat ? line : lines(parts, indent)) + "]";
    }
    return "{" + (flat ? " " + line + " " : lines(parts, indent)) + "}";
  }

  private static String lines(List<String> parts, String indent) {
    return parts.stream()
        .map(part -> indent + INDENT + part)
        .collect(joining(",\n", "\n", "\n" + indent));
  }

  /** Where it is, or -1. */
  private int commaAfter(Part part) {
    int at = part.end;
    Matcher filler = BLANK_OR_COMMENT.matcher(text);
    while (filler.region(at, text.length()).lookingAt()) {
      at = filler.end();
    }
    return text.charAt(at) == ',' ? at : -1;
  }

  private boolean isList(Part part) {
    return text.charAt(part.valueStart) == '[';
  }

  private boolean isObject(Part part) {
    return text.charAt(part.valueStart) == '{';
  }

  private int lineStart(int at) {
    return text.lastIndexOf('\n', at - 1) + 1;
  }

  private boolean beginsLine(int at) {
    return text.substring(lineStart(at), at).isBlank();
  }

  private String indentAt(int at) {
    String line = text.substring(lineStart(at), at);
    return line.substring(0, line.length() - line.stripLeading().length());
  }

  private ScenarioText splice(int from, int to, String insert) {
    return new ScenarioText(text.substring(0, from) + insert + text.substring(to));
  }

  private Part root() {
    json(); // It says what is wrong with a text that cannot be edited.
    try (JsonParser parser = ValueParser.tokens(text)) {
      parser.nextToken();
      return read(parser, "", tokenStart(parser));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Part read(JsonParser parser, String key, int start) throws IOException {
    int valueStart = tokenStart(parser);
    List<Part> parts = new ArrayList<>();
    if (parser.currentToken().isStructStart()) {
      while (!parser.nextToken().isStructEnd()) {
        int partStart = tokenStart(parser);
        String name = String.valueOf(parts.size());
        if (parser.hasToken(JsonToken.FIELD_NAME)) {
          name = parser.currentName();
          parser.nextToken();
        }
        parts.add(read(parser, name, partStart));
      }
    }
    parser.finishToken();
    return new Part(key, start, valueStart, (int) parser.currentLocation().getCharOffset(), parts);
  }

  private static int tokenStart(JsonParser parser) {
    return (int) parser.currentTokenLocation().getCharOffset();
  }
}
