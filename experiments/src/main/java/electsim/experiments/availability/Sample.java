package electsim.experiments.availability;

import electsim.core.engine.Simulator;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import electsim.core.result.Cap;
import electsim.core.result.Downtime;
import electsim.core.result.Downtime.Reason;
import electsim.core.result.Outage;
import electsim.core.result.Skim;
import electsim.experiments.availability.Excerpt.Stretch;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What one trial says of a year. The mean of a stratum's samples is its part of the year. */
final class Sample implements Serializable {
  private static final long serialVersionUID = 1;

  /** Downtime that comes all together, or not at all. */
  record Episode(double nanos, double timesPerYear) implements Serializable {}

  final EnumMap<Reason, Double> downNanos = new EnumMap<>(Reason.class);
  final EnumMap<Reason, Double> outages = new EnumMap<>(Reason.class);

  /** The downtime again: that of rounds of the procedure, which come every year, and the rest. */
  double plannedNanos;

  final ArrayList<Episode> episodes = new ArrayList<>();

  /** Whether an outage came while no fault was in force. */
  boolean sawNoise;

  /** How many outages a year one such outage would have stood for. */
  double noiseWeight;

  long events;
  long simulatedNanos;
  long rounds;
  long stuckRounds;
  boolean unsafe;
  @Nullable Cap cap;

  /** Runs a trial: of ordinary life for the calm, and otherwise around the coincidence. */
  static Sample take(Rates rates, Coincidence kind, long number) {
    long seed = kind.seed(rates.subject.seed());
    Rng rng = new Rng(Rng.derive(seed, -number));
    Sample sample = new Sample();
    (kind.isCalm() ? Optional.of(Excerpt.ordinary(rates, rng)) : Excerpt.around(kind, rates, rng))
        .ifPresent(
            excerpt -> {
              Staging staging = Staging.of(excerpt, rates);
              Simulator simulator = new Simulator(staging.setup(), rates.subject.protocol());
              Skim skim = simulator.skim(seed, number, rates.calm.sampleNanos(kind.isCalm()));
              sample.noteWork(skim);
              excerpt
                  .counted()
                  .forEach(each -> sample.count(skim, each, staging, excerpt.timesPerYear()));
            });
    return sample;
  }

  private void noteWork(Skim skim) {
    events = skim.events();
    simulatedNanos = skim.simulatedNanos();
    unsafe = skim.violations().any();
    cap = skim.cap();
    if (skim.procedure() != null) {
      rounds = skim.procedure().roundNanos().size();
      stuckRounds =
          skim.procedure().stuck() == null
              ? 0
              : Collections.frequency(skim.procedure().roundNanos(), Outage.UNFINISHED);
    }
  }

  private void count(Skim skim, Stretch stretch, Staging staging, double timesPerYear) {
    // A fault's beginning is rounded just as the stretch's is, so its outage is not lost between
    // two.
    long fromNanos = staging.nanosAt(stretch.from());
    long toNanos = staging.nanosAt(stretch.to());
    boolean isCalm = stretch.inForce().isEmpty();
    boolean hasFault = stretch.inForce().stream().anyMatch(each -> each.source().effect() != null);
    double togetherNanos = 0;
    for (Downtime down : skim.downtimes()) {
      double onsets = down.onsets().within(fromNanos, toNanos);
      downNanos.merge(
          down.reason(), timesPerYear * down.nanosWithin(fromNanos, toNanos), Double::sum);
      outages.merge(down.reason(), timesPerYear * onsets, Double::sum);
      if (onsets == 0) {
        continue;
      }
      sawNoise |= isCalm && down.inferred();
      if (down.reason() == Reason.MAINTENANCE && !hasFault) {
        plannedNanos += timesPerYear * onsets * down.lengthNanos();
      } else if (isCalm || down.inferred()) {
        episodes.add(new Episode((double) down.lengthNanos(), timesPerYear * onsets));
      } else {
        togetherNanos += down.lengthNanos();
      }
    }
    if (togetherNanos > 0) {
      episodes.add(new Episode(togetherNanos, timesPerYear));
    }
    for (Skim.Jump jump : skim.jumps()) {
      // Its share of the year, times what an outage in its sample would stand for.
      double share =
          timesPerYear
              * jump.scaled((double) jump.sampleNanos()).within(fromNanos, toNanos)
              / Time.LIMIT;
      noiseWeight += share * timesPerYear * jump.weight();
    }
  }
}
