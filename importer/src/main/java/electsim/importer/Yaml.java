package electsim.importer;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads YAML files, unfilled templates among them. */
final class Yaml {
  private static final YAMLMapper MAPPER = new YAMLMapper();
  private static final Pattern BRACED =
      Pattern.compile("\\{\\{\\W*+(\\w*+)[^\\n]{0,200}?}}|\\$\\{(\\w++)[^}\\n]{0,200}}");

  private Yaml() {}

  /** Nested and dotted keys alike become dotted; a list becomes its items, joined by commas. */
  static Config flat(GivenFile file, Warnings warnings) {
    Config config = new Config(file, file.name(), warnings);
    // Token by token, because a tree would keep only the last of two blocks with the same name.
    try (YAMLParser parser = MAPPER.getFactory().createParser(parsable(file))) {
      List<String> items = new ArrayList<>();
      for (JsonToken token = next(parser, file); token != null; token = next(parser, file)) {
        JsonStreamContext place = parser.getParsingContext();
        String value = token == JsonToken.VALUE_NULL ? "" : parser.getText();
        if (token.isScalarValue() && place.inRoot() && !value.isEmpty()) {
          throw invalid(file, parser.currentTokenLocation());
        } else if (token.isScalarValue() && place.inArray()) {
          items.add(value);
        } else if (token.isScalarValue()) {
          config.put(dotted(place), value);
        } else if (token == JsonToken.END_ARRAY) {
          config.put(dotted(place), String.join(",", items));
          items.clear();
        }
      }
    } catch (JsonProcessingException e) {
      throw invalid(file, e.getLocation());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return config;
  }

  static List<JsonNode> documents(GivenFile file) {
    flat(file, new Warnings()); // Refuses what a tree would misread.
    try {
      return MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(parsable(file)).readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable JsonToken next(YAMLParser parser, GivenFile file) throws IOException {
    JsonToken token = parser.nextToken();
    if (parser.isCurrentAlias()) {
      // Jackson would hand over the alias's name as if it were the value.
      throw file.bad(
          "line " + parser.currentTokenLocation().getLineNr() + " uses a YAML alias; write it out");
    }
    return token;
  }

  private static String dotted(JsonStreamContext place) {
    if (place.inRoot()) {
      return "";
    }
    String outer = dotted(place.getParent());
    return place.inArray() ? outer : (outer.isEmpty() ? "" : outer + ".") + place.getCurrentName();
  }

  /** Respells placeholders without braces, which YAML would take for a mapping. */
  private static String parsable(GivenFile file) {
    return BRACED
        .matcher(file.withoutComments())
        .replaceAll(
            found -> {
              String name = found.group(2) != null ? found.group(2) : found.group(1);
              return Matcher.quoteReplacement("$(" + (name.isEmpty() ? "VALUE" : name) + ")");
            });
  }

  /** The parser's own message quotes the file, passwords and all, so only its place is kept. */
  private static BadInput invalid(GivenFile file, @Nullable JsonLocation place) {
    String near = place == null ? "" : " near line " + place.getLineNr();
    String content = file.withoutComments();
    if (content.contains("{{") || content.contains("{%") || content.contains("<%")) {
      return file.bad(
          "is a template with unfilled placeholders, and not YAML"
              + near
              + "; give the file as it is on the server");
    }
    return file.bad(
        "is not valid YAML"
            + near
            + "; check the quotes, that a space follows each colon, and that no tab indents a line");
  }
}
