package electsim.experiments.availability;

import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A case, read as independent sources of disturbance. Times are nanoseconds. */
final class Rates {
  /** The rates of the common coincidences are at least this share of the rate of all faults. */
  private static final double COMMON_SHARE = 0.05;

  /** An ordinary trial is this many faults long, unless they would take too many events. */
  private static final int FAULTS_IN_A_TRIAL = 24;

  private static final double EVENTS_IN_A_TRIAL = 3e6;

  /** Of the background, in a trial of a rare coincidence. */
  private static final int FAULTS_IN_A_GLIMPSE = 6;

  private static final double LONGEST_WINDOW = 300.0 * 24 * Time.HOUR;

  private static final int MAX_GROUPS = 100;

  /** Of spans that cover a moment, on average. All must fit into one trial. */
  private static final int MAX_LOAD = Setup.MAX_FAULTS / 4;

  /** Sources that are alike but for their targets, such as a fault's copies for each node. */
  record Group(List<Source> sources) {
    double load() {
      return sources.get(0).load();
    }

    double span() {
      return sources.get(0).spans().mean();
    }

    double rate() {
      return sources.size() / sources.get(0).gaps().mean();
    }
  }

  final Case subject;
  final Calm calm;

  /** How long after the end of a fault its span goes on. */
  final long aftermathNanos;

  /** Those whose coincidences are told apart. */
  final List<Group> groups;

  /** Those that come so often that every trial meets them as they come. */
  final List<Group> background;

  Rates(Case subject) {
    this.subject = subject;
    this.calm = new Calm(subject);
    this.aftermathNanos = Math.max(2 * Time.MINUTE, Math.round(2 * calm.outageNanos));
    List<Group> all = group(subject.setup());
    if (all.size() > MAX_GROUPS) {
      throw new BadInput(
          subject.title()
              + ": availability takes at most "
              + MAX_GROUPS
              + " faults that differ in type, rate or length");
    }
    if (all.stream().mapToDouble(group -> group.rate() * group.span()).sum() > MAX_LOAD) {
      throw new BadInput(
          subject.title()
              + ": faults come so often, for their length, that thousands overlap and no time is quiet; lengthen \"every\", or use \"electsim run\"");
    }
    double longestSpan = all.stream().mapToDouble(Group::span).max().orElseThrow();
    // Its spans would overlap all the time, or chop those of a longer fault into many pieces.
    Predicate<Group> isFrequent =
        group ->
            group.rate() * group.span() > 1
                || group.rate() * Math.min((double) Time.HOUR, longestSpan / 4) > 1;
    this.groups = all.stream().filter(isFrequent.negate()).toList();
    this.background = all.stream().filter(isFrequent).toList();
  }

  private List<Group> group(Setup setup) {
    Map<List<Distribution>, Source> timings = new HashMap<>();
    Map<List<Object>, List<Source>> alike = new LinkedHashMap<>();
    int number = 0;
    for (Fault fault : setup.faults()) {
      if (fault.every() != null && fault.length() != null) {
        Source timing =
            timings.computeIfAbsent(
                List.of(fault.every(), fault.length()), both -> source(both.get(0), both.get(1)));
        alike
            .computeIfAbsent(
                List.of(fault.effect().type(), timing.gaps().mean(), timing.spans().mean()),
                any -> new ArrayList<>())
            .add(new Source(++number, fault.effect(), timing.gaps(), timing.spans()));
      }
    }
    List<Group> all = new ArrayList<>(alike.values().stream().map(Group::new).toList());
    if (setup.procedure().recurs()) {
      Distribution every = Distribution.constant(setup.procedure().everyNanos());
      all.add(new Group(List.of(source(every, Distribution.constant(calm.roundNanos())))));
    }
    return all;
  }

  private Source source(Distribution every, Distribution length) {
    return new Source(0, null, new Lengths(every, 0), new Lengths(length, aftermathNanos));
  }

  /** Of all occurrences together. */
  double rate() {
    return rate(groups) + rate(background);
  }

  private static double rate(List<Group> some) {
    return some.stream().mapToDouble(Group::rate).sum();
  }

  /** Whether ordinary trials meet it often enough. They count no time but that of such ones. */
  boolean isCommon(Coincidence coincidence) {
    double load = groups.stream().mapToDouble(group -> group.rate() * group.span()).sum();
    double rate = coincidence.bound(groups) * StrictMath.exp(-load) * coincidence.endRate(groups);
    return coincidence.isCalm() || rate >= COMMON_SHARE * rate();
  }

  /** The time that an ordinary trial stands for. */
  double ordinaryWindow() {
    double affordable = EVENTS_IN_A_TRIAL / (calm.eventsPerNano * aftermathNanos);
    return Math.min(LONGEST_WINDOW, Math.max(2, Math.min(FAULTS_IN_A_TRIAL, affordable)) / rate());
  }

  /** The most time that a trial of a rare coincidence counts. */
  double rareWindow() {
    return Math.min(LONGEST_WINDOW, FAULTS_IN_A_GLIMPSE / rate(background));
  }

  /** The mean length of the longest of these faults, or of an outage if that is longer. */
  double longestFault(List<Group> some) {
    return some.stream()
        .mapToDouble(group -> group.span() - aftermathNanos)
        .reduce(calm.outageNanos, Math::max);
  }
}
