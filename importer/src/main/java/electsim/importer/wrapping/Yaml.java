package electsim.importer.wrapping;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import electsim.scenarios.input.Json;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads YAML with its anchors and merges resolved. Every value stays the text that was written. */
final class Yaml {
  private static final int MAX_VALUES = 500_000;
  private static final int MAX_DEPTH = 100;
  private static final String ADVICE =
      "check the quotes, that a space follows each colon, and that no tab indents a line";

  private final GivenFile file;
  private final Warnings warnings;
  private int values;

  private Yaml(GivenFile file, Warnings warnings) {
    this.file = file;
    this.warnings = warnings;
  }

  static List<JsonNode> documents(GivenFile file, Warnings warnings) {
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(1000);
    StringReader text = new StringReader(Placeholders.withoutMoustaches(file.text()));
    Yaml reader = new Yaml(file, warnings);
    List<JsonNode> documents = new ArrayList<>();
    try {
      for (Node root : new org.yaml.snakeyaml.Yaml(options).composeAll(text)) {
        if (root instanceof ScalarNode word && !word.getValue().isEmpty()) {
          throw Unreadable.invalid(file, Wrapping.YAML, root.getStartMark().getLine() + 1L, ADVICE);
        }
        documents.add(reader.tree(root, 0));
      }
    } catch (YAMLException e) {
      long line =
          e instanceof MarkedYAMLException at && at.getProblemMark() != null
              ? at.getProblemMark().getLine() + 1L
              : 0;
      throw Unreadable.invalid(file, Wrapping.YAML, line, ADVICE);
    }
    return documents;
  }

  private JsonNode tree(Node node, int depth) {
    if (++values > MAX_VALUES || depth > MAX_DEPTH) {
      throw file.bad("its aliases expand beyond the limit of " + MAX_VALUES + " values");
    }
    if (node instanceof ScalarNode scalar) {
      return TextNode.valueOf(node.getTag().equals(Tag.NULL) ? "" : scalar.getValue());
    }
    if (node instanceof SequenceNode sequence) {
      ArrayNode list = Json.MAPPER.createArrayNode();
      sequence.getValue().forEach(item -> list.add(tree(item, depth + 1)));
      return list;
    }
    ObjectNode object = Json.object();
    for (NodeTuple field : ((MappingNode) node).getValue()) {
      String key = tree(field.getKeyNode(), depth + 1).asText();
      add(object, key, tree(field.getValueNode(), depth + 1));
    }
    return object;
  }

  /** Two blocks of one name add up, as they do in Elasticsearch. */
  private void add(ObjectNode object, String key, JsonNode value) {
    if (object.get(key) instanceof ObjectNode earlier && value.isObject()) {
      value.properties().forEach(field -> add(earlier, field.getKey(), field.getValue()));
      return;
    }
    JsonNode earlier = object.replace(key, value);
    if (earlier != null && !earlier.equals(value)) {
      warnings.add(file.name() + " sets " + key + " more than once; the last value is taken");
    }
  }
}
