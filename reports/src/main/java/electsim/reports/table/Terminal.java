package electsim.reports.table;

import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Table.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lays text out for a terminal of {@link #WIDTH} columns. Long words wrap; none is cut off. */
public final class Terminal {
  public static final int WIDTH = 100;

  private static final String GAP = "  ";
  private static final int NARROWEST_COLUMN = 12;

  private Terminal() {}

  /** A wrapped paragraph whose lines hang under the end of {@code prefix}. */
  public static String paragraph(String prefix, String text) {
    String indent = "\n" + " ".repeat(prefix.length());
    return prefix + String.join(indent, wrap(text, WIDTH - prefix.length())) + "\n";
  }

  static String table(Table table) {
    List<Column> columns = table.columns();
    int[] widths = widths(table);
    StringBuilder text = new StringBuilder();
    text.append(row(columns.stream().map(Column::title).toList(), columns, widths));
    text.append(row(Arrays.stream(widths).mapToObj("-"::repeat).toList(), columns, widths));
    boolean first = true;
    for (Group group : table.groups()) {
      if (!group.heading().isEmpty()) {
        text.append(first ? "" : "\n").append(paragraph("", "[" + group.heading() + "]"));
      }
      for (List<Cell> cells : group.rows()) {
        text.append(row(cells.stream().map(Cell::text).toList(), columns, widths));
      }
      first = false;
    }
    return text.toString();
  }

  /** Each column's natural width, less what the widest text columns must give up. */
  private static int[] widths(Table table) {
    List<Column> columns = table.columns();
    int[] widths =
        columns.stream().mapToInt(column -> Math.min(WIDTH, length(column.title()))).toArray();
    for (Group group : table.groups()) {
      for (List<Cell> cells : group.rows()) {
        Arrays.setAll(
            widths, i -> Math.max(widths[i], Math.min(WIDTH, length(cells.get(i).text()))));
      }
    }
    int excess = Arrays.stream(widths).sum() + GAP.length() * (widths.length - 1) - WIDTH;
    for (; excess > 0; excess--) {
      IntStream.range(0, widths.length)
          .filter(i -> !columns.get(i).numeric() && widths[i] > NARROWEST_COLUMN)
          .boxed()
          .max(Comparator.comparingInt(i -> widths[i]))
          .ifPresent(i -> widths[i]--);
    }
    return widths;
  }

  private static String row(List<String> texts, List<Column> columns, int[] widths) {
    List<List<String>> cells =
        IntStream.range(0, widths.length).mapToObj(i -> wrap(texts.get(i), widths[i])).toList();
    int height = cells.stream().mapToInt(List::size).max().orElse(0);
    StringBuilder lines = new StringBuilder();
    for (int line = 0; line < height; line++) {
      List<String> parts = new ArrayList<>();
      for (int i = 0; i < widths.length; i++) {
        String part = line < cells.get(i).size() ? cells.get(i).get(line) : "";
        String padding = " ".repeat(widths[i] - length(part));
        parts.add(columns.get(i).numeric() ? padding + part : part + padding);
      }
      lines.append(String.join(GAP, parts).stripTrailing()).append('\n');
    }
    return lines.toString();
  }

  private static List<String> wrap(String text, int width) {
    int[] letters = Format.printable(text).codePoints().toArray();
    List<String> lines = new ArrayList<>();
    int start = 0;
    while (letters.length - start > width) {
      int end = start + width;
      while (end > start && letters[end] != ' ' && !mayBreakBefore(letters, end)) {
        end--;
      }
      end = end == start ? start + width : end;
      lines.add(new String(letters, start, end - start));
      start = letters[end] == ' ' ? end + 1 : end;
    }
    lines.add(new String(letters, start, letters.length - start));
    return lines;
  }

  /**
   * After "=" or a hyphen. A dash that begins a word is a minus sign, and stays with its number.
   */
  private static boolean mayBreakBefore(int[] letters, int index) {
    return index > 1
        && (letters[index - 1] == '=' || letters[index - 1] == '-')
        && letters[index - 2] != ' ';
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
