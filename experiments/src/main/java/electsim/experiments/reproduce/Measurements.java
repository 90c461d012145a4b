package electsim.experiments.reproduce;

import electsim.scenarios.Shipped;
import electsim.scenarios.input.CsvRows;
import electsim.scenarios.input.CsvRows.Row;
import java.util.List;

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

  Sample sample(String column) {
    int index = columns.indexOf(column);
    return new Sample(rows.stream().mapToDouble(row -> Double.parseDouble(row.cell(index))));
  }
}
