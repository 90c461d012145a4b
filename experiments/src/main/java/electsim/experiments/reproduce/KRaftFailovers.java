package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.List;
import java.util.function.ToLongFunction;

/** Kafka 4.4.0, against 35 failovers of a real quorum of controllers. */
final class KRaftFailovers extends RealFailovers {
  private static final String KILLED = "3 controllers, killed";
  private static final double KILL_TOLERANCE = 0.05;
  private static final double SHUTDOWN_TOLERANCE = 0.15;

  KRaftFailovers() {
    super(
        "kraft",
        "Kafka 4.4.0 (KRaft)",
        new RealCluster(KILLED, "kraft-3n-kill", "kraft/3n-kill-warm"),
        new RealCluster("3 controllers, stopped", "kraft-3n-shutdown", "kraft/3n-term"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    return setUp.equals(KILLED) ? compareKills(setUp, real, run) : compareStops(setUp, real, run);
  }

  /** About half of the votes split, so the median of all lies between two modes. */
  private Match compareKills(String setUp, Measurements real, Run run) {
    Result simulated = run.result();
    Measurements oneRound = real.where("epochs", "1");
    List<Outage> all = run.outages(simulated);
    List<Outage> unsplit = all.stream().filter(outage -> outage.rounds() == 1).toList();
    List<Comparison> comparisons =
        List.of(
            Comparison.within(
                setUp,
                "median detectedMs",
                real.sample("first_prospective_ms").percentile(50),
                simulated.detectedMs().p50(),
                KILL_TOLERANCE),
            Comparison.within(
                setUp,
                "median servingMs, one round",
                oneRound.sample("serving_ms").percentile(50),
                Run.sample(unsplit, Outage::servingNanos).percentile(50),
                KILL_TOLERANCE),
            Comparison.share(
                setUp,
                "split votes, %",
                real.rows().size() - oneRound.rows().size(),
                real.rows().size(),
                1 - (double) unsplit.size() / all.size()));
    return new Match(
        comparisons,
        List.of(
            Overlay.of(
                name(),
                "KRaft, " + setUp,
                "Time until a controller serves",
                real.sample("serving_ms"),
                simulated.servingMs())));
  }

  /** The measurements count from the signal, and an outage only from the resignation. */
  private static Match compareStops(String setUp, Measurements real, Run run) {
    List<Outage> outages = run.outages(run.result());
    Sample detected = sinceSignal(outages, Outage::detectedNanos);
    Sample serving = sinceSignal(outages, Outage::servingNanos);
    return new Match(
        List.of(
            Comparison.within(
                setUp,
                "median ms from signal to detection",
                real.sample("first_prospective_ms").percentile(50),
                detected.percentile(50),
                SHUTDOWN_TOLERANCE),
            Comparison.within(
                setUp,
                "median ms from signal to serving",
                real.sample("serving_ms").percentile(50),
                serving.percentile(50),
                SHUTDOWN_TOLERANCE)),
        List.of());
  }

  private static Sample sinceSignal(List<Outage> outages, ToLongFunction<Outage> nanos) {
    return Run.sample(
        outages,
        outage ->
            outage.isFinished()
                ? outage.startNanos() + nanos.applyAsLong(outage)
                : Outage.UNFINISHED);
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Overheads are calibrated.",
        "Calibrated to the kills: how late timeouts are noticed, and what a message and a step of"
            + " an election take. These make up 3% of a one-round failover, but they decide the share"
            + " of split votes. The time until a clean stop begins is calibrated to the stops.",
        new Note("Twenty kills fix the share of split votes only to between 27 and 73%."),
        charts);
  }
}
