package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** OpenSearch 2.19.7, against 37 failovers of real clusters. */
final class OpenSearchFailovers extends RealFailovers {
  /** A kill's failover is mostly processing, and a freeze's nearly all timers. */
  private static final double KILL_TOLERANCE = 0.15;

  private static final double FREEZE_TOLERANCE = 0.02;

  /** The default {@code election.duration}, which only a second attempt can outlast. */
  private static final double SECOND_ATTEMPT_MILLIS = 500;

  /** A milestone, by its name in results and its column in the measurements. */
  private record Milestone(String name, String column, ToLongFunction<Outage> nanos) {}

  private static final Milestone DETECTED =
      new Milestone("detectedMs", "first_notice_ms", Outage::detectedNanos);
  private static final List<Milestone> LATER =
      List.of(
          new Milestone("electedMs", "elected_ms", Outage::electedNanos),
          new Milestone("servingMs", "committed_ms", Outage::servingNanos),
          new Milestone("agreedMs", "all_applied_ms", Outage::agreedNanos));

  OpenSearchFailovers() {
    super(
        "opensearch",
        "OpenSearch 2.19.7",
        new RealCluster("3 nodes, killed", "opensearch-3n-kill", "opensearch/3n-kill"),
        new RealCluster("3 nodes, frozen", "opensearch-3n-pause", "opensearch/3n-pause"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    Result simulated = run.result();
    boolean killed = real.text("fault").equals("kill");
    double tolerance = killed ? KILL_TOLERANCE : FREEZE_TOLERANCE;
    List<Comparison> comparisons = new ArrayList<>();
    comparisons.add(
        Comparison.within(
            setUp,
            "median " + DETECTED.name(),
            real.sample(DETECTED.column()).percentile(50),
            simulated.detectedMs().p50(),
            tolerance));
    List<Outage> outages = run.outages(simulated);
    List<Outage> inOneTerm = outages.stream().filter(outage -> outage.rounds() == 1).toList();
    for (Milestone milestone : LATER) {
      Sample times = Run.sample(inOneTerm, milestone.nanos());
      comparisons.add(
          Comparison.within(
              setUp,
              "median " + milestone.name() + ", one term",
              real.where("terms", "1").sample(milestone.column()).percentile(50),
              times.size() == 0 ? null : times.percentile(50),
              tolerance));
    }
    if (killed) {
      comparisons.addAll(conflicts(setUp, real, outages));
    }
    return new Match(
        comparisons,
        List.of(
            Overlay.of(
                name(),
                "OpenSearch, " + setUp,
                "Time until the new leader commits a state",
                real.sample("committed_ms"),
                simulated.servingMs())));
  }

  /** A split vote waits for a second attempt. A deposition also takes a term, but little time. */
  private static List<Comparison> conflicts(String setUp, Measurements real, List<Outage> outages) {
    Sample terms = real.sample("terms");
    Sample elected = real.sample("elected_ms");
    Sample rounds = new Sample(outages.stream().mapToDouble(Outage::rounds));
    return List.of(
        share(
            setUp,
            "% split votes",
            elected,
            Run.sample(outages, Outage::electedNanos),
            SECOND_ATTEMPT_MILLIS),
        share(setUp, "% with more than one term", terms, rounds, 1));
  }

  private static Comparison share(
      String setUp, String figure, Sample real, Sample simulated, double limit) {
    int hits = (int) Math.round(real.shareAbove(limit) * real.size());
    return Comparison.share(setUp, figure, hits, real.size(), simulated.shareAbove(limit));
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Overheads are calibrated, once, on the kills.",
        "Calibrated: six overheads and the host's times, on the stages of the kills, of which they"
            + " are four fifths; and how far apart the followers' checks fall, on the freezes. The"
            + " random wait, the 32 s of detection and the 30 s before a frozen leader's successor"
            + " applies its election follow from the rules.",
        new Note(
            "The real nodes were barely warm JVMs on two busy cores. Thirty kills fix the share of"
                + " split votes only roughly."),
        charts);
  }
}
