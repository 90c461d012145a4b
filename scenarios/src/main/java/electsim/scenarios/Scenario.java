package electsim.scenarios;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.format.ScenarioFormat;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Value;
import electsim.scenarios.results.Identity;
import electsim.scenarios.results.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** A checked scenario, expanded into its cases. It is immutable. */
public final class Scenario {
  private static final String LONG_RUN_ADVICE =
      "for months or years of recurring faults, use \"electsim availability\", which skips the quiet time between them";

  private final Draft draft;
  private final Value filled;
  private final List<Case> cases;
  private final List<Expectation> expectations;
  private final List<String> warnings;

  Scenario(Draft draft) {
    Set<String> heard = new LinkedHashSet<>(draft.warnings());
    this.draft = draft;
    this.filled = format().fill(draft.value());
    this.cases = new Grid(format(), filled, heard::add).cases();
    this.expectations = ScenarioFormat.EXPECT.find(filled).orElse(List.of());
    this.warnings = List.copyOf(heard);
    expectations.forEach(expectation -> Verdict.requireMatch(expectation, cases));
  }

  /** Reads a file, which may be one of the {@link Shipped} ones. See {@link Draft} for more. */
  public static Scenario load(Path file) {
    return Draft.load(file, Catalog.installed()).check();
  }

  /** Reads a scenario's text. A path in it is taken from the working folder. */
  public static Scenario parse(String text) {
    return Draft.parse(text, "scenario", Catalog.installed()).check();
  }

  /** This scenario as it was written, to be changed and checked again. */
  public Draft edit() {
    return draft;
  }

  /** This scenario with one override; see {@link Draft#with}. */
  public Scenario with(String path, Object value) {
    return draft.with(path, value).check();
  }

  /** One case as a scenario of its own: one algorithm, and no variants, sweep or expectations. */
  public Scenario only(Identity one) {
    Value alone = new Grid(format(), filled, warning -> {}).at(one);
    // Its clients may be owed to a fault of another variant.
    if (cases.stream()
        .anyMatch(c -> c.setup().workload() != null && c.title().equals(one.title()))) {
      alone = format().withDefaultWorkload(alone);
    }
    return draft.replacedBy(format().only(alone, one.label())).check();
  }

  /** Where it came from: a file's path, as it was given. */
  public String source() {
    return filled.origin().source();
  }

  public Optional<String> name() {
    return ScenarioFormat.NAME.find(filled);
  }

  public Optional<String> description() {
    return ScenarioFormat.DESCRIPTION.find(filled);
  }

  /** In the order of the results. */
  public List<Case> cases() {
    return cases;
  }

  /** The trials of all cases together. */
  public long totalTrials() {
    return cases.stream().mapToLong(Case::trials).sum();
  }

  /** What is legal but may not be meant, a sentence each. */
  public List<String> warnings() {
    return warnings;
  }

  /** With every default written out and every table inlined. It gives the same results. */
  public ObjectNode json() {
    return (ObjectNode) filled.json();
  }

  public List<Expectation> expectations() {
    return expectations;
  }

  /** Each expectation against each result to which it applies. */
  public List<Verdict> verdicts(Summary summary) {
    return Verdict.all(expectations, summary);
  }

  /** A warning if it has expectations that a run, or else the long run, leaves to the other. */
  public List<String> unjudged(boolean inTheLongRun) {
    return expectations.stream()
        .filter(expectation -> expectation.isOfTheLongRun() != inTheLongRun)
        .map(Expectation::field)
        .distinct()
        .map(
            field ->
                "the expectation of %s is not judged here, but by \"electsim %s\""
                    .formatted(field, inTheLongRun ? "run" : "availability"))
        .toList();
  }

  /** The warnings that a run's results call for. */
  public List<String> warnings(Summary summary) {
    List<String> all = new ArrayList<>(unjudged(false));
    summary.results().forEach(result -> all.addAll(result.warnings()));
    if (IntStream.range(0, cases.size())
        .anyMatch(i -> summary.results().get(i).capped() > 0 && hasLongRun(cases.get(i)))) {
      all.add(LONG_RUN_ADVICE);
    }
    return all;
  }

  private static boolean hasLongRun(Case each) {
    return each.setup().recursForEver() && each.setup().durationNanos() >= Time.HOUR;
  }

  /** Refuses a scenario whose trials only a duration could end. A search for faults needs none. */
  public void requireRunnable() {
    for (Case each : cases) {
      if (each.setup().needsDuration()) {
        String where = Identity.where(each.variant(), each.point());
        throw BadInput.at(
            source(),
            filled.origin().line(),
            "the scenario needs a \"duration\", such as \"60s\", because "
                + whyEndless(each.setup())
                + (where.isEmpty() ? "" : " [with " + where + "]")
                + (each.setup().recursForEver() ? "; " + LONG_RUN_ADVICE : ""));
      }
    }
  }

  private static String whyEndless(Setup setup) {
    if (setup.procedure().recurs()) {
      return "\"procedureEvery\" repeats the procedure for ever";
    }
    return setup.faults().isEmpty()
        ? "nothing happens to a stable cluster with no \"faults\" and no \"procedure\""
        : "a fault recurs with no \"until\"";
  }

  private ScenarioFormat format() {
    return draft.catalog().format();
  }
}
