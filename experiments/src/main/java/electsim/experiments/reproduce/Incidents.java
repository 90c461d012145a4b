package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.summary.Troubles;
import electsim.reports.table.Format;
import electsim.reports.table.VerdictTable;
import electsim.scenarios.Shipped;
import electsim.scenarios.Verdict;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Publicly reported incidents. Each file's {@code expect} states its outcome and its cure. */
final class Incidents implements Experiment {
  /** A result with a violation, whether or not its file expects one. */
  record Unsafe(int incident, String result, long trials, Result.Violations violations) {
    Unsafe(int incident, Result result) {
      this(incident, result.title(), result.trials(), result.violations());
    }
  }

  @Override
  public String name() {
    return "incidents";
  }

  @Override
  public String title() {
    return "Public incidents";
  }

  @Override
  public List<String> scenarios() {
    return Shipped.scenarios(name());
  }

  @Override
  public Reproduction run(Lab lab) {
    List<Comparison> comparisons = new ArrayList<>();
    List<Block> blocks = new ArrayList<>();
    List<Unsafe> unsafe = new ArrayList<>();
    int shown = 0;
    List<String> names = scenarios();
    for (String name : names) {
      Run run = lab.run(name);
      List<Verdict> verdicts = run.scenario().verdicts(run.summary());
      int number = names.indexOf(name) + 1;
      String title = number + ". " + run.scenario().name().orElse(name);
      blocks.add(new Subheading(title));
      run.scenario().description().ifPresent(text -> blocks.add(new Paragraph(text)));
      blocks.add(new Tabular(VerdictTable.of(verdicts)));
      blocks.addAll(Troubles.violationsIn(run.summary()));
      run.summary().results().stream()
          .filter(result -> result.violations().any())
          .forEach(result -> unsafe.add(new Unsafe(number, result)));
      verdicts.forEach(verdict -> comparisons.add(comparison(name, verdict)));
      shown += verdicts.stream().allMatch(Verdict::met) ? 1 : 0;
    }
    blocks.add(
        new Note(
            "Not calibrated. Where a report leaves a gap, its file says what was assumed. Some"
                + " expectations count trials, and so hold only for the number in their file."));
    String verdict =
        "%s of %s cases show their outcome and their cure.".formatted(shown, names.size());
    return new Reproduction(
        verdict + warning(unsafe),
        comparisons,
        blocks,
        shown < names.size(),
        Json.tree(Map.of("unsafe", unsafe)));
  }

  /** Names them all, after a space, since a cure that is unsafe must not pass for a whole one. */
  private static String warning(List<Unsafe> unsafe) {
    List<String> names =
        unsafe.stream().map(each -> each.result() + " in case " + each.incident()).toList();
    return names.isEmpty() ? "" : " Unsafe: " + Format.list(names) + ".";
  }

  private static Comparison comparison(String name, Verdict verdict) {
    return new Comparison(
        name + ": " + verdict.result().title(),
        verdict.expectation().field(),
        null,
        verdict.figure(),
        null,
        verdict.expectation().bounds(),
        verdict.met());
  }
}
