package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.VerdictTable;
import electsim.scenarios.Shipped;
import electsim.scenarios.Verdict;
import java.util.ArrayList;
import java.util.List;

/** Publicly reported incidents. Each file's {@code expect} states its outcome and its cure. */
final class Incidents implements Experiment {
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
    int shown = 0;
    List<String> names = scenarios();
    for (String name : names) {
      Run run = lab.run(name);
      List<Verdict> verdicts = run.scenario().verdicts(run.summary());
      String title = (names.indexOf(name) + 1) + ". " + run.scenario().name().orElse(name);
      blocks.add(new Subheading(title));
      run.scenario().description().ifPresent(text -> blocks.add(new Paragraph(text)));
      blocks.add(new Tabular(VerdictTable.of(verdicts)));
      verdicts.forEach(verdict -> comparisons.add(comparison(name, verdict)));
      shown += verdicts.stream().allMatch(Verdict::met) ? 1 : 0;
    }
    blocks.add(
        new Note(
            "Not calibrated. Where a report leaves a gap, its file says what was assumed. Some"
                + " expectations count trials, and so hold only for the number in their file."));
    String verdict =
        "%s of %s cases show their outcome and their cure.".formatted(shown, names.size());
    return new Reproduction(verdict, comparisons, blocks, shown < names.size());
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
