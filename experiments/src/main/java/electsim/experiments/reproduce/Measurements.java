package electsim.experiments.reproduce;

import electsim.scenarios.Shipped;
import electsim.scenarios.input.CsvRows;
import electsim.scenarios.input.CsvRows.Row;
import java.util.List;
import java.util.stream.Stream;

/** Rows of a shipped table of measurements, one for each real trial. */
record Measurements(List<String> columns, List<Row> rows) {
  /** Reads a file such as "etcd/3n-kill.csv". */
  static Measurements read(String name) {
    List<Row> all = CsvRows.read(Shipped.path("data/" + name));
    return new Measurements(all.get(0).cells(), all.subList(1, all.size()));
  }

  Measurements where(String column, String value) {
    int index = columns.indexOf(column);
    return new Measurements(
        columns, rows.stream().filter(row -> row.cell(index).equals(value)).toList());
  }

  /** Each row as a table of its own. */
  Stream<Measurements> each() {
    return rows.stream().map(row -> new Measurements(columns, List.of(row)));
  }

  /** A cell of the first row. */
  String text(String column) {
    return rows.get(0).cell(columns.indexOf(column));
  }

  /** The values of a column, without the trials in which it could not be measured. */
  Sample sample(String column) {
    int index = columns.indexOf(column);
    return new Sample(
        rows.stream()
            .map(row -> row.cell(index))
            .filter(cell -> !cell.isEmpty())
            .mapToDouble(Double::parseDouble));
  }
}
