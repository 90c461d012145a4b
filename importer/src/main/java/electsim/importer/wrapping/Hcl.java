package electsim.importer.wrapping;

import com.bertramlabs.plugins.hcl4j.HCLDataLookup;
import com.bertramlabs.plugins.hcl4j.HCLFunction;
import com.bertramlabs.plugins.hcl4j.HCLParser;
import com.bertramlabs.plugins.hcl4j.HCLParserException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads HashiCorp's configuration language. */
final class Hcl {
  /** The library reads on to the end of the file from the start of every block. */
  private static final int MAX_CHARS = 100_000;

  /**
   * The servers take {@code a = {}} as they do {@code a {}}, but the library keeps only the last of
   * several in that spelling, and loses a block whose brace is on the next line.
   */
  private static final Pattern BLOCK =
      Pattern.compile("(?m)^(\\h*+\\w++(?:\\h++\"\\w++\")?)\\h*+=?\\s*+\\{");

  private static final Pattern LINE = Pattern.compile("found on line: (\\d{1,9}) col: \\d+$");

  /** Without Terraform's functions and data sources, one of which would fetch a URL. */
  private static final class PlainParser extends HCLParser {
    @Override
    public void registerFunction(String name, HCLFunction function) {}

    @Override
    public void registerDataLookup(String name, HCLDataLookup lookup) {}
  }

  private Hcl() {}

  static JsonNode tree(GivenFile file) {
    if (file.text().length() > MAX_CHARS) {
      throw file.bad("is over the limit of 100 kB for HCL");
    }
    String text = BLOCK.matcher(Placeholders.withoutBraces(file.text())).replaceAll("$1 {");
    try {
      return tree(new PlainParser().parse(text + "\n"));
    } catch (HCLParserException | IOException | RuntimeException | StackOverflowError e) {
      Matcher line = LINE.matcher(String.valueOf(e.getMessage()));
      throw Unreadable.invalid(
          file,
          Wrapping.HCL,
          line.find() ? Long.parseLong(line.group(1)) : 0,
          "check the quotes and braces, and give each setting a line of its own");
    }
  }

  private static JsonNode tree(@Nullable Object value) {
    if (value instanceof Map<?, ?> block) {
      ObjectNode object = Json.object();
      block.forEach((key, field) -> object.set(String.valueOf(key), tree(field)));
      return object;
    }
    if (value instanceof List<?> list) {
      return Json.MAPPER.createArrayNode().addAll(list.stream().map(Hcl::tree).toList());
    }
    boolean plain = value instanceof String || value instanceof Number || value instanceof Boolean;
    return value != null && plain ? Json.tree(value) : TextNode.valueOf("$(EXPRESSION)");
  }
}
