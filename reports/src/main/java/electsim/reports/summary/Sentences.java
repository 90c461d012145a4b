package electsim.reports.summary;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Finding;
import electsim.reports.html.Block.Findings;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Subheading;
import electsim.reports.table.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The answer in plain words: an {@link Answer} for each result, or {@link Ranges} of many. */
final class Sentences {
  /** With more results than this, each algorithm gets a sentence on its range instead. */
  private static final int MOST = 16;

  private static final int MOST_GROUPS = 4;

  private Sentences() {}

  static List<Block> of(Outcomes outcomes) {
    Map<String, List<Outcome>> groups = outcomes.groups();
    int size = outcomes.all().size();
    if (size > MOST || groups.size() > MOST_GROUPS || (outcomes.isSwept() && size > MOST / 2)) {
      return ranges(outcomes);
    }
    List<Block> blocks = new ArrayList<>();
    groups.forEach(
        (heading, group) -> {
          List<Finding> findings = new ArrayList<>();
          for (Outcome outcome : group) {
            String subject =
                outcomes.isOneAlgorithm() && size > 1
                    ? heading + " (" + outcome.label() + ")"
                    : outcome.label();
            findings.add(finding(subject, outcome, Answer.of(outcome)));
          }
          Ranking.of(group, outcomes.isOneAlgorithm())
              .forEach(sentence -> findings.add(Finding.plain(sentence)));
          if (!heading.isEmpty() && (size == 1 || !outcomes.isOneAlgorithm())) {
            blocks.add(new Subheading(heading));
          }
          blocks.add(new Findings(findings));
        });
    return blocks;
  }

  static Finding finding(String subject, Outcome outcome, String predicate) {
    return new Finding(subject, predicate, outcome.pen().hex(), Tone.PLAIN);
  }

  private static List<Block> ranges(Outcomes outcomes) {
    List<Finding> findings = new ArrayList<>();
    Outcomes.group(outcomes.all(), Outcome::label)
        .forEach(
            (label, own) ->
                findings.add(
                    finding(
                        label,
                        own.get(0),
                        own.size() == 1 ? Answer.of(own.get(0)) : Ranges.of(own))));
    return bounded(findings);
  }

  static List<Block> bounded(List<Finding> findings) {
    if (findings.size() <= MOST) {
      return List.of(new Findings(findings));
    }
    return List.of(
        new Findings(findings.subList(0, MOST)),
        new Note("The tables have " + (findings.size() - MOST) + " more."));
  }
}
