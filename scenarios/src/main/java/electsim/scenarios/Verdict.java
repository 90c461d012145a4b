package electsim.scenarios;

import electsim.core.model.Member;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.results.Figures;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An expectation against one result.
 *
 * @param figure null if the result does not know it, which fails
 */
public record Verdict(Expectation expectation, Result result, @Nullable Double figure) {
  /** The figures that say what was run, and so mean the same however far it got. */
  private static final Pattern ABOUT_THE_RUN = Pattern.compile("trials|seed|capped|caps\\..*");

  /** The figures that could only have grown if a trial had run on. */
  private static final Pattern ONLY_GROWING =
      Pattern.compile(
          "events|outages|skippedFaults|procedure\\.(completed|stuck)"
              + "|violations\\.(?!splitBrainAtEnd).*|(winners|\\w+ByType|\\w+ByNode)\\..*"
              + "|(simulatedMs|messages|packets|leaderChanges|needlessElections|unavailableMs"
              + "|splitBrainMs|staleLeaderMs)\\.(min|mean|p\\d+|max)");

  public boolean met() {
    return expectation.isMetBy(figure) && !isUnproven();
  }

  /** Whether the figure is within its bounds, but might not be had no trial been capped. */
  public boolean isUnproven() {
    String field = expectation.field();
    boolean isCertain =
        result.capped() == 0
            || ABOUT_THE_RUN.matcher(field).matches()
            || (expectation.max() == null && ONLY_GROWING.matcher(field).matches());
    return !isCertain && expectation.isMetBy(figure);
  }

  public String sentence() {
    return expectation.sentence(result, figure)
        + (isUnproven() ? ", but " + result.whyCapped() : "");
  }

  static List<Verdict> all(List<Expectation> expectations, Summary summary) {
    return expectations.stream()
        .filter(expected -> !expected.isOfTheLongRun())
        .flatMap(
            expected ->
                summary.results().stream()
                    .filter(expected::appliesTo)
                    .map(r -> new Verdict(expected, r, Figures.of(r, expected.field(), summary))))
        .toList();
  }

  /** Refuses an expectation that could pass by applying to nothing. */
  static void requireMatch(Expectation expected, List<Case> cases) {
    List<Case> matching = cases.stream().filter(expected::appliesTo).toList();
    if (matching.isEmpty()) {
      String advice =
          misspelt("label", expected.label(), cases, Case::label)
              .or(() -> misspelt("variant", expected.variant(), cases, Case::variant))
              .orElseGet(() -> "the first is " + cases.get(0).title());
      throw expected.origin().error("matches no result; " + advice);
    }
    Optional<String> node = Figures.nodeOf(expected.field());
    if (node.isPresent()
        && matching.stream()
            .flatMap(each -> each.setup().members().stream().map(Member::id))
            .noneMatch(id -> id.toString().equals(node.get()))) {
      throw expected.origin().error("names node " + node.get() + ", which is not in nodes");
    }
    Optional<Percentile> further = Figures.furtherPercentileOf(expected.field());
    if (further.isPresent()
        && !matching.stream().allMatch(each -> each.percentiles().contains(further.get()))) {
      throw expected
          .origin()
          .error("needs " + further.get().percent().toPlainString() + " in \"percentiles\"");
    }
  }

  private static Optional<String> misspelt(
      String key, @Nullable String given, List<Case> cases, Function<Case, @Nullable String> part) {
    List<String> known = cases.stream().map(part).filter(Objects::nonNull).distinct().toList();
    return given == null || known.contains(given)
        ? Optional.empty()
        : Optional.of("no " + key + " is \"" + given + "\"; " + Nearest.advice(given, known));
  }
}
