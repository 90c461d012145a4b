package electsim.scenarios.input;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The cells of a table that a person or a spreadsheet saved. */
public final class CsvRows {
  /** A row that is not blank, with its cells trimmed. */
  public record Row(int line, List<String> cells) {
    /** The cell in a column; empty if the row ends before it. */
    public String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    /** Whether this is the line under the header of a Markdown table. */
    public boolean isRule() {
      return filled() > 1
          && cells.stream().allMatch(cell -> cell.matches("(:?-+:?)?"))
          && cells.stream().anyMatch(cell -> cell.length() > 1);
    }

    public long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private CsvRows() {}

  public static List<Row> read(Path file) {
    return read(file.toString(), InputFiles.read(file));
  }

  /**
   * Splits at tabs, semicolons, bars or commas: the first that parts most of the rows. A page of
   * Markdown is split at bars, however much of it is prose.
   */
  public static List<Row> read(String file, byte[] bytes) {
    try {
      for (char separator : "\t;|".toCharArray()) {
        Optional<List<Row>> rows = splitIfMostly(bytes, separator);
        if (rows.isPresent()) {
          return rows.get();
        }
      }
      return split(bytes, ',');
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      throw BadInput.at(file, line, "not valid CSV: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw BadInput.at(file, 0, "cannot be read as text; save it as CSV in UTF-8");
    }
  }

  private static Optional<List<Row>> splitIfMostly(byte[] bytes, char separator)
      throws IOException {
    try {
      List<Row> rows = split(bytes, separator);
      long parted = rows.stream().filter(row -> row.cells().size() > 1).count();
      boolean markdown = separator == '|' && rows.stream().anyMatch(Row::isRule);
      return markdown || 2 * parted > rows.size() ? Optional.of(rows) : Optional.empty();
    } catch (JsonProcessingException quotesNeedAnotherSeparator) {
      return Optional.empty();
    }
  }

  private static List<Row> split(byte[] bytes, char separator) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (JsonParser parser = new CsvFactory().createParser(bytes)) {
      parser.setSchema(CsvSchema.emptySchema().withColumnSeparator(separator).withComments());
      while (parser.nextToken() != null) {
        List<String> cells = new ArrayList<>();
        int line = parser.currentLocation().getLineNr();
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
          cells.add(parser.getText().replace('\u00a0', ' ').strip());
        }
        Row row = new Row(line, List.copyOf(cells));
        if (row.filled() > 0) {
          rows.add(row);
        }
      }
    }
    return rows;
  }
}
