package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.TextNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.CsvRows.Row;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Makes sense of a table of round trips: a matrix with the sites along its top and left, or a list
 * with two sites and a time in each row. Titles above it and notes below it are skipped. A page of
 * Markdown may spread it over several tables.
 */
final class RttRows {
  private static final Set<String> NO_VALUE =
      Set.of("", "-", "--", "–", "—", "x", "na", "n/a", "#n/a", "nan", "null", "none");
  private static final Pattern TIME = Pattern.compile("[-+]?[\\d.,]*\\d.{0,6}");
  private static final Pattern HEADER_UNIT =
      Pattern.compile("(?i)(?:.*[\\s_(\\[])?(us|µs|ms|s)[)\\]]?");

  private final String file;
  private final List<Row> allRows;
  private final Map<String, Map<String, Long>> table = new LinkedHashMap<>();
  private final Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  RttRows(String file, List<Row> rows) {
    this.file = file;
    this.allRows = rows;
  }

  Map<String, Map<String, Long>> table() {
    int start = 0;
    for (int i = 1; i < allRows.size(); i++) {
      if (allRows.get(i).isRule() && !isData(allRows.get(i - 1))) {
        read(allRows.subList(start, i - 1));
        start = i - 1;
      }
    }
    read(allRows.subList(start, allRows.size()));
    if (table.isEmpty()) {
      throw malformed(0, "holds no round trips");
    }
    return table;
  }

  private void read(List<Row> section) {
    List<Row> rows = section.stream().filter(row -> !row.isRule()).toList();
    int first = (int) rows.stream().takeWhile(row -> !isData(row)).count();
    if (first == rows.size()) {
      return;
    }
    Row sample = rows.get(first);
    List<Row> body = rows.subList(first, rows.size());
    int left = firstFilled(sample);
    Row header = headerAbove(rows, first, left);
    if (isSite(sample.cell(left + 1))) {
      readList(header, body, left);
    } else {
      readMatrix(header, body, left);
    }
  }

  /** The nearest row above that names columns. A triangular matrix starts with rows of no times. */
  private static Row headerAbove(List<Row> rows, int first, int left) {
    for (int i = first - 1; i >= 0; i--) {
      if (rows.get(i).cells().stream().skip(left + 1L).anyMatch(RttRows::isSite)) {
        return rows.get(i);
      }
    }
    return new Row(0, List.of());
  }

  private void readList(Row header, List<Row> body, int left) {
    if (body.stream().anyMatch(row -> isData(row) && row.filled() > 3)) {
      throw malformed(body.get(0).line(), "has more than one figure for a pair of sites");
    }
    for (Row row : body) {
      if (row.filled() > 1 && !row.cells().equals(header.cells())) {
        put(row, row.cell(left), row.cell(left + 1), left + 2, unit(header.cell(left + 2)));
      }
    }
  }

  private void readMatrix(Row header, List<Row> body, int left) {
    if (header.cells().isEmpty()) {
      throw malformed(body.get(0).line(), "has no header that names the sites");
    }
    body.forEach(row -> site(row.cell(left)));
    for (Row row : body) {
      if (row.cells().equals(header.cells())) {
        continue;
      }
      for (int column = left + 1; column < row.cells().size(); column++) {
        put(row, row.cell(left), header.cell(column), column, unit(header.cell(left)));
      }
    }
  }

  private void put(Row row, String from, String to, int column, String unit) {
    String cell = row.cell(column);
    if (NO_VALUE.contains(cell.toLowerCase(Locale.ROOT))) {
      return;
    }
    if (from.isEmpty() || to.isEmpty()) {
      throw malformed(row.line(), "has \"" + cell + "\" in a row or column with no site's name");
    }
    Origin origin = new Origin(file, row.line(), "the round trip from " + from + " to " + to);
    if (cell.matches("[1-9]\\d{0,2},\\d{3}(\\D.*)?")) {
      throw origin.error("is ambiguous as \"" + cell + "\"; use a decimal point, and no grouping");
    }
    String time = cell.replace(',', '.') + (cell.matches(".*\\d") ? unit : "");
    long nanos = Value.of(origin, TextNode.valueOf(time)).as(Units.TIME);
    if (nanos == 0) {
      return; // Nothing was ever measured at zero: published tables use it for "no figure".
    }
    Long earlier =
        table.computeIfAbsent(site(from), any -> new LinkedHashMap<>()).put(site(to), nanos);
    if (earlier != null && earlier != nanos) {
      throw origin.error("is given twice, with different values; keep one");
    }
  }

  /** A site is spelt as it first was, whatever the case of its other mentions. */
  private String site(String name) {
    return spellings.computeIfAbsent(name, first -> first);
  }

  /** The unit of bare numbers: that of a header such as "rtt (us)", or milliseconds. */
  private static String unit(String header) {
    Matcher named = HEADER_UNIT.matcher(header);
    return named.matches() ? named.group(1) : "ms";
  }

  private static boolean isData(Row row) {
    return row.cells().stream().skip(firstFilled(row) + 1L).anyMatch(RttRows::isTime);
  }

  private static boolean isTime(String cell) {
    return TIME.matcher(cell).matches() && cell.matches("(?i).*(\\d|\\d\\s*[nuµμm]?s)");
  }

  private static boolean isSite(String cell) {
    return !isTime(cell) && !NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
  }

  private static int firstFilled(Row row) {
    return (int) row.cells().stream().takeWhile(String::isEmpty).count();
  }

  private BadInput malformed(int line, String problem) {
    return BadInput.at(
        file,
        line,
        "the table "
            + problem
            + "; give a matrix with the sites along its top and left, or rows of from, to, time");
  }
}
