package electsim.experiments.paper;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.reports.table.Format;
import java.util.List;

/**
 * One of the paper's claims, and the set-ups in which it was tried.
 *
 * @param topic such as "Raft's latency"
 * @param claimed in words
 * @param target the claim as a number: a limit in milliseconds, or a change as a share
 * @param figure what is measured
 * @param remark what earns the gain
 */
record Claim(
    String topic,
    String claimed,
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
   */
  record Evidence(
      String setUp,
      String timeouts,
      double baseline,
      double optimized,
      Estimate simulated,
      boolean met) {

    /** Met if the whole interval of the optimised algorithm's time is under the limit. */
    static Evidence under(
        double limitMs, String setUp, String timeouts, Estimate baseline, Estimate optimized) {
      return new Evidence(
          setUp,
          timeouts,
          baseline.value(),
          optimized.value(),
          optimized,
          optimized.high() < limitMs);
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
          Gains.reaches(change, claimed));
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
