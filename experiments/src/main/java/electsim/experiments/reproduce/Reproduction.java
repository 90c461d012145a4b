package electsim.experiments.reproduce;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Tabular;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an experiment found.
 *
 * @param verdict a sentence, computed from the numbers
 * @param comparisons the numbers behind it, which also go into the JSON
 * @param blocks the experiment's part of the page, and of the terminal's output but for charts
 * @param failed whether the command should exit with status 1, as for a failed {@code expect}
 * @param details what else goes into the JSON, if anything
 */
public record Reproduction(
    String verdict,
    List<Comparison> comparisons,
    List<Block> blocks,
    boolean failed,
    @Nullable JsonNode details) {

  Reproduction(String verdict, List<Comparison> comparisons, List<Block> blocks, boolean failed) {
    this(verdict, comparisons, blocks, failed, null);
  }

  /**
   * The usual kind: charts, a table of comparisons, and notes.
   *
   * @param reference what the other figures are, such as "measured"
   * @param caveat a few words on what was fitted, without which the verdict would mislead
   * @param calibration the same in full
   */
  static Reproduction of(
      String reference,
      List<Comparison> comparisons,
      String caveat,
      String calibration,
      Block... more) {
    long missed = comparisons.stream().filter(comparison -> !comparison.met()).count();
    String verdict =
        missed == 0
            ? "All %s figures are within their tolerances.".formatted(comparisons.size())
            : "Outside their tolerances: %s of %s figures.".formatted(missed, comparisons.size());
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Tabular(Comparison.table(reference, comparisons)));
    blocks.add(new Note(calibration));
    blocks.addAll(List.of(more));
    blocks.sort(Comparator.comparing(block -> !(block instanceof Gallery)));
    return new Reproduction(verdict + " " + caveat, comparisons, blocks, false);
  }

  public boolean allMet() {
    return comparisons.stream().allMatch(Comparison::met);
  }
}
