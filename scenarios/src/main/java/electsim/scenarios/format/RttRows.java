package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.TextNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.CsvRows.Row;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes sense of a table of round trips: a matrix with a row and a column for each site, or a list
 * with two sites and a time in each row. Titles, notes and columns of remarks count only for what
 * they say of the times: see {@link RttNotes}.
 */
final class RttRows {
  private static final Set<String> NO_VALUE =
      Set.of("", "-", "--", "–", "—", "x", "na", "n/a", "#n/a", "nan", "null", "none");
  private static final Pattern TIME =
      Pattern.compile("(?i)[-+]?[.,]?\\d[\\d., ]*(e[-+]?\\d+)?([nuµμm]?s)?");
  private static final Pattern NO_TIME =
      Pattern.compile("(?i).*(\\b(km|miles|[mg]bps)\\b|loss|jitter|%).*");
  private static final Row NO_ROW = new Row(0, List.of());

  private final String file;
  private final List<Row> data;
  private final List<Integer> timeColumns;
  private final List<Integer> siteColumns;
  private final Row header;
  private final Row unitRow;
  private final List<Row> body;
  private final RttNotes prose;
  private final Map<String, Map<String, Long>> table;
  private final Map<String, String> spellings;

  /** Reads one table, or the several over which a page of Markdown spreads one. */
  static Map<String, Map<String, Long>> read(String file, List<Row> rows, List<String> comments) {
    List<List<Row>> parts = new ArrayList<>(List.of(new ArrayList<>()));
    for (int i = 0; i < rows.size(); i++) {
      if (i + 1 < rows.size() && rows.get(i + 1).isRule() && !isData(rows.get(i))) {
        parts.add(new ArrayList<>());
      }
      if (!rows.get(i).isRule()) {
        parts.get(parts.size() - 1).add(rows.get(i));
      }
    }
    List<String> preface = new ArrayList<>(comments);
    parts.stream()
        .filter(part -> part.stream().noneMatch(RttRows::isData))
        .flatMap(List::stream)
        .map(RttRows::text)
        .forEach(preface::add);
    parts.removeIf(part -> part.stream().noneMatch(RttRows::isData));
    Map<String, Map<String, Long>> table = new LinkedHashMap<>();
    Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (List<Row> part : parts.isEmpty() ? List.of(rows) : parts) {
      new RttRows(file, part, preface, table, spellings).addToTable();
    }
    if (table.isEmpty()) {
      throw BadInput.at(file, 0, "the table holds only zeros, which stand for no figure");
    }
    return table;
  }

  private RttRows(
      String file,
      List<Row> rows,
      List<String> preface,
      Map<String, Map<String, Long>> table,
      Map<String, String> spellings) {
    this.file = file;
    this.table = table;
    this.spellings = spellings;
    this.data = rows.stream().filter(RttRows::isData).toList();
    this.timeColumns = columnsOf(RttRows::isTime);
    this.siteColumns = columnsOf(cell -> isName(cell) && !RttNotes.isRemark(cell));
    if (timeColumns.isEmpty() || siteColumns.isEmpty()) {
      throw malformed(0, "holds no round trips between named sites");
    }
    this.header =
        rows.stream()
            .takeWhile(row -> row.filled() < 3 || !data.contains(row))
            .filter(row -> headings(row) > 0)
            .max(Comparator.comparingLong(this::headings).thenComparingLong(Row::filled))
            .orElse(NO_ROW);
    this.unitRow = rows.stream().filter(RttRows::isUnitRow).findFirst().orElse(NO_ROW);
    this.body =
        rows.stream()
            .filter(row -> !row.equals(unitRow))
            .filter(row -> row.line() > header.line() && !row.cells().equals(header.cells()))
            .toList();
    Stream<String> notes =
        rows.stream()
            .filter(row -> !row.cells().equals(header.cells()) && !row.equals(unitRow))
            .filter(row -> row.line() < header.line() || !isData(row))
            .map(RttRows::text);
    this.prose = RttNotes.ofProse(file, Stream.concat(preface.stream(), notes).toList());
  }

  private static String text(Row row) {
    return String.join(", ", row.cells());
  }

  private long headings(Row row) {
    return timeColumns.stream().map(row::cell).filter(RttRows::isName).count();
  }

  /** The columns in which most of the values are of a kind. */
  private List<Integer> columnsOf(Predicate<String> kind) {
    int[] lead = new int[data.stream().mapToInt(row -> row.cells().size()).max().orElse(0)];
    for (Row row : data) {
      for (int column = 0; column < row.cells().size(); column++) {
        lead[column] += isEmpty(row.cell(column)) ? 0 : kind.test(row.cell(column)) ? 1 : -1;
      }
    }
    return IntStream.range(0, lead.length).filter(column -> lead[column] > 0).boxed().toList();
  }

  private void addToTable() {
    Optional<Integer> rowNames =
        siteColumns.stream().filter(column -> !columnsNamedIn(column).isEmpty()).findFirst();
    if (rowNames.isPresent() || siteColumns.size() == 1) {
      readMatrix(rowNames.orElse(siteColumns.get(0)));
    } else {
      readList();
    }
  }

  /** The columns whose headers also name rows, as only those of a matrix do. */
  private List<Integer> columnsNamedIn(int siteColumn) {
    Set<String> sites = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    body.stream().map(row -> row.cell(siteColumn)).filter(RttRows::isName).forEach(sites::add);
    return IntStream.range(0, header.cells().size())
        .filter(column -> column != siteColumn && sites.contains(header.cell(column)))
        .boxed()
        .toList();
  }

  private void readMatrix(int rowNames) {
    if (header.cells().isEmpty()) {
      throw malformed(data.get(0).line(), "has no header that names the sites");
    }
    Set<Integer> columns = new TreeSet<>(columnsNamedIn(rowNames));
    // A spreadsheet's or data frame's own row numbers stand to the left, with no header.
    timeColumns.stream().filter(c -> c > rowNames || isName(header.cell(c))).forEach(columns::add);
    body.forEach(row -> site(row.cell(rowNames)));
    RttNotes notes = notes(header.cell(rowNames));
    for (Row row : body) {
      RttNotes own = remarks(row, rowNames, rowNames).over(notes);
      columns.forEach(c -> put(row, row.cell(rowNames), header.cell(c), row.cell(c), own));
    }
  }

  private void readList() {
    int from = named(siteColumns, "from|source|src|origin").orElse(siteColumns.get(0));
    List<Integer> others = siteColumns.stream().filter(column -> column != from).toList();
    int to = named(others, "to|destination|dest|dst|target").orElse(others.get(0));
    int time =
        timeColumns.size() == 1
            ? timeColumns.get(0)
            : named(timeColumns, "rtt|round.?trip")
                .or(() -> named(timeColumns, "(rtt.)?(avg|average|mean|median)|latency|one.?way"))
                .orElseThrow(() -> malformed(header.line(), "needs one column named rtt"));
    if (NO_TIME.matcher(header.cell(time)).matches()) {
      throw malformed(header.line(), "has \"" + header.cell(time) + "\" in place of times");
    }
    RttNotes notes = notes(header.cell(time));
    for (Row row : body) {
      put(row, row.cell(from), row.cell(to), row.cell(time), remarks(row, from, to).over(notes));
    }
  }

  /** The one column whose header starts with one of the words. */
  private Optional<Integer> named(List<Integer> columns, String words) {
    List<Integer> found =
        columns.stream()
            .filter(c -> header.cell(c).matches("(?i)(" + words + ")([\\W_].*)?"))
            .toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private void put(Row row, String from, String to, String cell, RttNotes notes) {
    boolean isNote = row.filled() == 1 && !row.cell(0).isEmpty();
    if (isNote || isEmpty(cell)) {
      return;
    }
    if (from.isEmpty() || to.isEmpty()) {
      throw malformed(row.line(), "has \"" + cell + "\" in a row or column with no site's name");
    }
    Origin origin = new Origin(file, row.line(), "the round trip from " + from + " to " + to);
    if (cell.matches("[1-9]\\d{0,2}(,\\d{3}|[. ]\\d{3}(?=[.,]))(\\D.*)?")) {
      throw origin.error("is ambiguous as \"" + cell + "\"; use a decimal point, and no grouping");
    }
    String time =
        isTime(cell) ? cell.replace(',', '.') + (cell.matches(".*\\d") ? notes.unit() : "") : cell;
    long nanos = Value.of(origin, TextNode.valueOf(time)).as(Units.TIME) * notes.factor();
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

  /** What a row of units, the heading over the times and the text around the table say. */
  private RttNotes notes(String heading) {
    return RttNotes.ofCells(file, List.of(unitRow.cell(lastTimeColumn())))
        .within(RttNotes.ofHeading(file, heading))
        .within(prose);
  }

  private RttNotes remarks(Row row, int from, int to) {
    return RttNotes.ofCells(
        file,
        IntStream.range(0, row.cells().size())
            .filter(c -> c != from && c != to)
            .mapToObj(row::cell)
            .filter(cell -> !isTime(cell))
            .toList());
  }

  private static boolean isData(Row row) {
    return row.filled() > 1 && row.cells().stream().anyMatch(RttRows::isTime);
  }

  private int lastTimeColumn() {
    return timeColumns.get(timeColumns.size() - 1);
  }

  private static boolean isUnitRow(Row row) {
    return row.cells().stream().allMatch(cell -> cell.isEmpty() || RttNotes.isUnit(cell));
  }

  private static boolean isEmpty(String cell) {
    return NO_VALUE.contains(cell.toLowerCase(Locale.ROOT));
  }

  private static boolean isTime(String cell) {
    return TIME.matcher(cell).matches();
  }

  private static boolean isName(String cell) {
    return !isEmpty(cell) && !isTime(cell);
  }

  private BadInput malformed(int line, String problem) {
    return BadInput.at(
        file,
        line,
        "the table "
            + problem
            + "; give a matrix with the sites along its top and left, or rows of from, to, rtt");
  }
}
