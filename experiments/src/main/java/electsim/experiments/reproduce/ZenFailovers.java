package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.List;

/** Elasticsearch 2.4.5, against 18 failovers of real clusters. */
final class ZenFailovers extends RealFailovers {
  private static final double TOLERANCE = 0.02;

  ZenFailovers() {
    super(
        "zen",
        "Elasticsearch 2.4.5 (Zen)",
        new RealCluster("3 nodes, killed", "zen-3n-kill", "zen/3n-kill"),
        new RealCluster("3 nodes, frozen", "zen-3n-pause", "zen/3n-pause"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    Result simulated = run.result();
    Sample agreed = real.sample("all_know_ms");
    List<Comparison> comparisons =
        List.of(
            Comparison.within(
                setUp,
                "median electedMs",
                real.sample("elected_ms").percentile(50),
                simulated.electedMs().p50(),
                TOLERANCE),
            Comparison.within(
                setUp,
                "median agreedMs",
                agreed.percentile(50),
                simulated.agreedMs().p50(),
                TOLERANCE));
    return new Match(
        comparisons,
        List.of(
            Overlay.of(
                name(),
                "Zen, " + setUp,
                "Time until all know the new master",
                agreed,
                simulated.agreedMs())));
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Host overheads are calibrated.",
        "Calibrated: the host's teardown and processing times and, for the frozen master, how far"
            + " apart the followers' pings fall. These make up about 1% of each time. The 3 s round,"
            + " the 90 s of detection and the 4.5 s round after it follow from Zen's rules.",
        new Note("Three real freezes fix the constant parts, but not the distribution."),
        charts);
  }
}
