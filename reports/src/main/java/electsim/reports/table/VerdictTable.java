package electsim.reports.table;

import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Identity;
import electsim.scenarios.results.Result;
import java.util.List;

/** The outcomes of a scenario's {@code expect}. */
public final class VerdictTable {
  private VerdictTable() {}

  public static Table of(List<Verdict> verdicts) {
    Table table =
        new Table(
            List.of(
                Column.text("result"),
                Column.text("figure"),
                Column.number("simulated"),
                Column.text("expected"),
                Column.text("verdict")));
    boolean oneLabel = verdicts.stream().map(v -> v.result().label()).distinct().count() == 1;
    for (Verdict verdict : verdicts) {
      Result result = verdict.result();
      String where = Identity.where(result.variant(), result.point());
      Double figure = verdict.figure();
      String unknown = result.unfinished() > 0 ? Format.BEYOND_LIMIT : "no value";
      table.addRow(
          List.of(
              Cell.of(oneLabel && !where.isEmpty() ? where : result.title()),
              Cell.of(verdict.expectation().field()),
              Cell.of(figure == null ? unknown : Format.number(figure)),
              Cell.of(verdict.expectation().bounds()),
              Cell.of(
                  verdict.met() ? "met" : verdict.isUnproven() ? "FAILED: capped" : "FAILED",
                  Tone.of(verdict.met()))));
    }
    return table;
  }
}
