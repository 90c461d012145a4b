package electsim.importer.wrapping;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.List;

/** Reads YAML, JSON and HCL as trees, and flattens those into settings. */
public final class Trees {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  private Trees() {}

  public static List<JsonNode> json(GivenFile file) {
    try {
      return JSON.readerFor(JsonNode.class).<JsonNode>readValues(file.text()).readAll();
    } catch (IOException e) {
      int line =
          e instanceof JsonProcessingException at && at.getLocation() != null
              ? at.getLocation().getLineNr()
              : 0;
      throw Unreadable.invalid(file, Wrapping.JSON, line, "check the quotes, commas and brackets");
    }
  }

  /**
   * Nested and dotted keys alike become dotted. A list of values is joined by commas, and a list of
   * objects, like a repeated block, sets its keys again.
   */
  static void flatten(String key, JsonNode tree, Config config) {
    String prefix = key.isEmpty() ? "" : key + ".";
    if (tree.isObject()) {
      tree.properties().forEach(each -> flatten(prefix + each.getKey(), each.getValue(), config));
    } else if (!tree.isArray()) {
      config.put(key, text(tree));
    } else if (tree.valueStream().allMatch(JsonNode::isValueNode)) {
      // An empty list is a value, as node.roles: [] is, while an empty text is none.
      config.put(key, tree.isEmpty() ? "," : String.join(",", texts(tree)));
    } else {
      for (JsonNode item : tree) {
        // This is how Kubernetes writes a map whose order matters.
        if (item.size() == 2 && item.has("name") && item.has("value")) {
          flatten(prefix + text(item.path("name")), item.path("value"), config);
        } else {
          flatten(key, item, config);
        }
      }
    }
  }

  static String text(JsonNode value) {
    return value.isNumber()
        ? value.decimalValue().stripTrailingZeros().toPlainString()
        : value.asText("");
  }

  /** The items of a list, or the one value that stands for such a list. */
  static List<JsonNode> items(JsonNode list) {
    if (list.isArray()) {
      return list.valueStream().toList();
    }
    return text(list).isEmpty() ? List.of() : List.of(list);
  }

  static List<String> texts(JsonNode list) {
    return items(list).stream().map(Trees::text).toList();
  }
}
