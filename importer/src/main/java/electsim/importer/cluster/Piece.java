package electsim.importer.cluster;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.TextNode;
import electsim.core.model.Time;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A piece of JSON with a comment, which Jackson cannot write.
 *
 * @param head the whole of a one-line piece, or the line that opens a block
 * @param tail the bracket that closes a block; empty for a one-line piece
 */
public record Piece(String head, String comment, List<Piece> children, String tail) {
  private static final int WIDTH = 100;

  /** An unnamed piece is an element of a list. */
  public static final String UNNAMED = "";

  /** A string, number, flag, JSON node, unnamed one-line piece, or list of those. */
  public static Piece value(String key, Object value, String comment) {
    return new Piece(label(key) + literal(value), comment, List.of(), "");
  }

  public static Piece value(String key, Object value) {
    return value(key, value, "");
  }

  /** An object on one line. */
  public static Piece inline(String key, List<Piece> fields, String comment) {
    String body = fields.stream().map(Piece::head).collect(joining(", ", "{ ", " }"));
    return new Piece(label(key) + body, comment, List.of(), "");
  }

  public static Piece object(String key, List<Piece> fields, String comment) {
    return new Piece(label(key) + "{", comment, fields, "}");
  }

  public static Piece list(String key, List<Piece> elements, String comment) {
    return new Piece(label(key) + "[", comment, elements, "]");
  }

  /** A distribution of the given times in nanoseconds, each with its weight. */
  public static Piece empirical(String key, Map<Long, Long> weights, String comment) {
    return object(
        key,
        List.of(
            value("type", "empirical"),
            value("samples", weights.keySet().stream().map(Time::format).toList()),
            value("weights", List.copyOf(weights.values()))),
        comment);
  }

  public static String read(String source) {
    return "read from " + source;
  }

  public static String assumed(String reason) {
    return "assumed: " + reason;
  }

  /** A measured time, to three significant digits. */
  public static String time(double millis) {
    return Time.format(Time.millis(rounded(millis).doubleValue()));
  }

  public static BigDecimal rounded(double number) {
    return BigDecimal.valueOf(number).round(new MathContext(3)).stripTrailingZeros();
  }

  private static String label(String key) {
    return key.equals(UNNAMED) ? "" : literal(key) + ": ";
  }

  private static String literal(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(Piece::literal).collect(joining(", ", "[", "]"));
    }
    if (value instanceof Piece piece) {
      return piece.head;
    }
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    }
    return value instanceof String text ? new TextNode(text).toString() : value.toString();
  }

  public String render() {
    StringBuilder out = new StringBuilder();
    render(out, "", "");
    return out.toString();
  }

  private void render(StringBuilder out, String indent, String comma) {
    String line = indent + head + (tail.isEmpty() ? comma : "");
    List<String> comments = wrap(comment, WIDTH - indent.length() - "// ".length());
    if (tail.isEmpty()
        && comments.size() == 1
        && (line + " // " + comments.get(0)).length() <= WIDTH) {
      line += " // " + comments.get(0);
    } else {
      comments.forEach(part -> out.append(indent).append("// ").append(part).append('\n'));
    }
    out.append(line).append('\n');
    for (int i = 0; i < children.size(); i++) {
      children.get(i).render(out, indent + "  ", i + 1 < children.size() ? "," : "");
    }
    if (!tail.isEmpty()) {
      out.append(indent).append(tail).append(comma).append('\n');
    }
  }

  /** Every line break, one in a file's name too, starts a new comment line. */
  private static List<String> wrap(String comment, int width) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : comment.lines().toList()) {
      String rest = paragraph.replaceAll("\\p{Cntrl}", " ");
      while (rest.length() > width && rest.lastIndexOf(' ', width) > 0) {
        int cut = rest.lastIndexOf(' ', width);
        lines.add(rest.substring(0, cut));
        rest = rest.substring(cut + 1);
      }
      lines.add(rest);
    }
    return lines;
  }
}
