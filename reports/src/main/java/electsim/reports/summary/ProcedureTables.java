package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.results.ProcedureResult;
import electsim.scenarios.results.ProcedureResult.Tolerance;
import electsim.scenarios.results.ProcedureResult.Turn;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How a procedure went in each result, and then step by step. */
final class ProcedureTables {
  private static final int MOST_STEP_ROWS_IN_TERMINAL = 24;
  private static final int MOST_STEP_ROWS_ON_PAGE = 400;

  private ProcedureTables() {}

  /** Gives nothing if no result has a procedure. */
  static List<Block> of(Outcomes all, boolean roomy) {
    Outcomes outcomes = all.where(result -> result.procedure() != null);
    if (outcomes.all().isEmpty()) {
      return List.of();
    }
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Subheading("The procedure"));
    blocks.add(new Tabular(overview(outcomes)));
    blocks.add(
        new Note(
            "Times are medians, and new leaders a mean. Tolerance is how many more voters could have failed, at the weakest"
                + " moment of any trial, and still left a quorum."));
    int mostRows = roomy ? MOST_STEP_ROWS_ON_PAGE : MOST_STEP_ROWS_IN_TERMINAL;
    Outcomes shown = fitting(outcomes, mostRows);
    boolean isCut = rows(outcomes) > mostRows;
    blocks.add(new Subheading("Step by step"));
    blocks.add(new Tabular(steps(shown, mostRows)));
    blocks.add(
        new Note(
            "Times are medians of what fell between a step's beginning and its end."
                + (outcomes.any(Result::hasRequests)
                    ? " Clients wait is their longest time with no success, and at worst is that of"
                        + " any trial."
                    : "")
                + (isCut ? " Further rows are left out; summary.json has them all." : "")));
    return blocks;
  }

  /** As many of the first results as fit whole, and at least one. */
  private static Outcomes fitting(Outcomes outcomes, int mostRows) {
    int count = 1;
    while (count < outcomes.all().size() && rows(outcomes.first(count + 1)) <= mostRows) {
      count++;
    }
    return outcomes.first(count);
  }

  private static int rows(Outcomes outcomes) {
    return outcomes.all().stream().mapToInt(o -> Math.max(1, of(o).steps().size())).sum();
  }

  static ProcedureResult of(Outcome outcome) {
    return Objects.requireNonNull(outcome.result().procedure());
  }

  private static Table overview(Outcomes outcomes) {
    Table table =
        table("", List.of("completed", "stuck", "takes", "no leader", "new leaders", "tolerance"));
    outcomes
        .groups()
        .forEach(
            (heading, group) -> {
              table.addGroup(heading);
              group.forEach(outcome -> table.addRow(overview(outcome)));
            });
    return table;
  }

  private static List<Cell> overview(Outcome outcome) {
    ProcedureResult procedure = of(outcome);
    double trials = (double) outcome.result().trials();
    return List.of(
        Cell.of(outcome.label()),
        Cell.of(Format.share(procedure.completed() / trials)),
        Cell.of(Format.count(procedure.stuck()), procedure.stuck() > 0 ? Tone.BAD : Tone.PLAIN),
        Cell.of(median(procedure.durationMs())),
        Cell.of(median(outcome.result().unavailableMs())),
        Cell.of(Format.number(Objects.requireNonNull(outcome.result().leaderChanges().mean()))),
        cell(procedure.tolerance()));
  }

  private static Table steps(Outcomes outcomes, int mostRows) {
    boolean clients = outcomes.any(Result::hasRequests);
    List<String> titles = new ArrayList<>(List.of("begins", "ends", "no leader"));
    titles.addAll(
        clients ? List.of("clients wait", "at worst", "tolerance") : List.of("tolerance"));
    Table table = table("step", titles);
    for (Outcome outcome : outcomes.all()) {
      List<Turn> turns = of(outcome).steps().stream().limit(mostRows).toList();
      if (!turns.isEmpty()) {
        table.addGroup(outcome.title());
        turns.forEach(turn -> table.addRow(row(turn, clients)));
      }
    }
    return table;
  }

  private static List<Cell> row(Turn turn, boolean clients) {
    List<Cell> cells = new ArrayList<>();
    cells.add(Cell.of(label(turn)));
    cells.add(Cell.of(median(turn.beginMs())));
    cells.add(Cell.of(median(turn.endMs())));
    cells.add(Cell.of(median(turn.unavailableMs())));
    if (clients) {
      Statistic wait = turn.clientOutageMs();
      cells.add(Cell.of(wait == null ? Format.NONE : median(wait)));
      cells.add(Cell.of(wait == null ? Format.NONE : time(wait.max())));
    }
    cells.add(cell(turn.tolerance()));
    return cells;
  }

  private static Table table(String first, List<String> figures) {
    List<Column> columns = new ArrayList<>(List.of(Column.text(first)));
    figures.forEach(title -> columns.add(Column.number(title)));
    return new Table(columns);
  }

  /** Such as "2. restart the leader". */
  static String label(Turn turn) {
    return (turn.step() + ". " + turn.verb() + " " + whom(turn)).strip();
  }

  private static String whom(Turn turn) {
    boolean alwaysLed = turn.leader() == turn.beginMs().count();
    if (turn.nodes().size() <= 1) {
      return turn.nodes().isEmpty() ? "" : turn.nodes().get(0) + (alwaysLed ? ", the leader" : "");
    }
    return alwaysLed ? "the leader" : turn.leader() == 0 ? "a follower" : "a node";
  }

  private static Cell cell(Tolerance tolerance) {
    Integer least = tolerance.min();
    if (least == null) {
      return Cell.of(Format.NONE);
    }
    return least < 0 ? Cell.of("no quorum", Tone.BAD) : Cell.of(least.toString());
  }

  static String median(Statistic times) {
    return time(times.p50());
  }

  private static String time(@Nullable Double ms) {
    return ms == null ? Format.BEYOND_LIMIT : Format.duration(ms);
  }
}
