package electsim.experiments.availability;

import electsim.core.model.Fault;
import electsim.core.model.Procedure;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.experiments.availability.Source.Occurrence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * An excerpt as a trial's setup.
 *
 * @param zeroNanos the trial's time at the excerpt's time zero
 */
record Staging(Setup setup, long zeroNanos) {
  /** A fault is as good as permanent after so long, which keeps a trial within its year. */
  private static final double REACH = 30.0 * 24 * Time.HOUR;

  private static final int MOST_REMEMBERED = 16;
  private static final long REMEMBERED_NANOS = 10 * Time.MINUTE;

  /**
   * Who leads depends on what has failed before: seldom a host that fails often. So the trial opens
   * with each source's last fault before the excerpt, cut short, an hour apart and in their order.
   */
  static Staging of(Excerpt excerpt, Rates rates) {
    List<Fault> faults = new ArrayList<>(Calm.standingFaults(rates.subject));
    long openingNanos = 0;
    for (Occurrence past : remembered(excerpt)) {
      long lengthNanos =
          Math.min(REMEMBERED_NANOS, Math.round(past.end() - past.begin()) - rates.aftermathNanos);
      faults.add(fault(past, openingNanos, lengthNanos));
      openingNanos += Time.HOUR;
    }
    List<Occurrence> present =
        excerpt.occurrences().stream()
            .flatMap(List::stream)
            .filter(each -> each.end() >= excerpt.from() && each.begin() < excerpt.to())
            .toList();
    double earliest = excerpt.from() - REACH;
    double first =
        present.stream().mapToDouble(Occurrence::begin).reduce(excerpt.from(), Math::min);
    double last = present.stream().mapToDouble(Occurrence::end).reduce(excerpt.to(), Math::max);
    long zeroNanos = openingNanos + Time.HOUR - Math.round(Math.max(first, earliest));
    double end = Math.min(last, excerpt.to() + REACH);
    Procedure procedure = Procedure.NONE;
    for (Occurrence each : present) {
      long beginNanos = zeroNanos + Math.round(Math.max(each.begin(), earliest));
      long endNanos = zeroNanos + Math.round(Math.min(each.end() - rates.aftermathNanos, end));
      if (each.source().effect() != null) {
        faults.add(fault(each, beginNanos, endNanos - beginNanos));
      } else if (procedure.isEmpty()) {
        Procedure given = rates.subject.setup().procedure();
        procedure = new Procedure(given.steps(), given.everyNanos(), beginNanos);
      }
    }
    Setup.Builder setup = Calm.builder(rates.subject).faults(faults).procedure(procedure);
    return new Staging(setup.duration(zeroNanos + Math.round(end) + 1).build(), zeroNanos);
  }

  private static List<Occurrence> remembered(Excerpt excerpt) {
    List<Occurrence> lasts =
        excerpt.occurrences().stream()
            .flatMap(
                path ->
                    path.stream()
                        .filter(
                            each -> each.source().effect() != null && each.end() < excerpt.from())
                        .max(Comparator.comparingDouble(Occurrence::begin))
                        .stream())
            .sorted(Comparator.comparingDouble(Occurrence::begin))
            .toList();
    return lasts.subList(Math.max(0, lasts.size() - MOST_REMEMBERED), lasts.size());
  }

  private static Fault fault(Occurrence occurrence, long beginNanos, long lengthNanos) {
    return Fault.of(Objects.requireNonNull(occurrence.source().effect()))
        .startingAt(beginNanos)
        .lasting(Math.max(0, lengthNanos));
  }

  /** The trial's time for one of the excerpt. */
  long nanosAt(double time) {
    return zeroNanos + Math.round(time);
  }
}
