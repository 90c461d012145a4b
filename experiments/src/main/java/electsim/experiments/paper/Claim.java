package electsim.experiments.paper;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.reports.table.Format;
import java.util.ArrayList;
import java.util.List;

/**
 * One of the paper's claims, and the set-ups in which it was tried.
 *
 * @param topic such as "Raft's latency"
 * @param claimed in words
 * @param meaning what the paper says and how that is judged, for a reader who does not know it
 * @param target the claim as a number: a limit in milliseconds, or a change as a share
 * @param figure what is measured
 * @param remark what earns the gain
 */
record Claim(
    String topic,
    String claimed,
    String meaning,
    double target,
    String figure,
    Kind kind,
    List<Evidence> evidence,
    String remark) {

  /** What the target is. */
  enum Kind {
    LIMIT,
    GAIN
  }

  enum Verdict {
    HOLDS("holds"),
    CONDITIONAL("holds only under stated conditions"),
    FAILS("does not hold");

    final String words;

    Verdict(String words) {
      this.words = words;
    }
  }

  /**
   * One set-up.
   *
   * @param setUp worded to follow "It holds"
   * @param timeouts those that the fair baseline and the optimised algorithm share
   * @param simulated what is set against the target
   * @param shortfall why the claim is not met here; empty if it is
   */
  record Evidence(
      String setUp,
      String timeouts,
      double baseline,
      double optimized,
      Estimate simulated,
      String shortfall) {

    boolean met() {
      return shortfall.isEmpty();
    }

    /**
     * A time is claimed to fall from one size to another. Met if the baseline's whole interval is
     * at or above the first, and the optimised algorithm's is under the second.
     */
    static Evidence falling(
        double fromMs,
        double toMs,
        String setUp,
        String timeouts,
        Estimate baseline,
        Estimate optimized) {
      List<String> shortfalls = new ArrayList<>();
      if (!(baseline.low() >= fromMs)) {
        shortfalls.add("the baseline is under " + Format.duration(fromMs));
      }
      if (!(optimized.high() < toMs)) {
        shortfalls.add("not under " + Format.duration(toMs));
      }
      return new Evidence(
          setUp,
          timeouts,
          baseline.value(),
          optimized.value(),
          optimized,
          String.join("; ", shortfalls));
    }

    /** Met if the change from the baseline {@linkplain Gains#reaches reaches} the claimed one. */
    static Evidence gaining(
        double claimed, String setUp, String timeouts, Estimate baseline, Estimate optimized) {
      Estimate change = Gains.change(baseline, optimized);
      return new Evidence(
          setUp,
          timeouts,
          baseline.value(),
          optimized.value(),
          change,
          Gains.shortfall(change, claimed));
    }
  }

  /** The set-ups in which it holds. */
  List<String> conditions() {
    return evidence.stream().filter(Evidence::met).map(Evidence::setUp).toList();
  }

  Verdict verdict() {
    int met = conditions().size();
    return met == 0 ? Verdict.FAILS : met == evidence.size() ? Verdict.HOLDS : Verdict.CONDITIONAL;
  }

  /** The verdict with its conditions, such as "holds only with a killed leader on a LAN". */
  String ruling() {
    return verdict() == Verdict.CONDITIONAL
        ? "holds only " + String.join(", or ", conditions())
        : verdict().words;
  }

  /** A simulated figure with its interval. */
  String text(Estimate simulated) {
    if (kind == Kind.GAIN) {
      return Gains.text(simulated);
    }
    String interval = Scale.time("").interval(simulated);
    return interval.isEmpty() ? Format.duration(simulated.value()) : interval;
  }
}
