package electsim.experiments.check;

import electsim.core.api.Protocol;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Time;
import java.util.List;
import java.util.Objects;

/** When a check's faults happen. All their times are constants, and all of them end. */
final class Timing {
  private Timing() {}

  /** The time around which all others are drawn. Its cap keeps them within what may be set. */
  static long scale(Protocol protocol) {
    return Math.min(protocol.detectionNanos(), Time.LIMIT / 100);
  }

  static long at(Fault fault) {
    return fault.at().medianNanos();
  }

  static long length(Fault fault) {
    return Objects.requireNonNull(fault.length()).medianNanos();
  }

  /** How often the fault begins. */
  static long occurrences(Fault fault) {
    return fault.every() == null
        ? 1
        : 1 + (fault.untilNanos() - at(fault) - 1) / fault.every().medianNanos();
  }

  /** When the first begins; 0 if there are none. */
  static long start(List<Fault> faults) {
    return faults.stream().mapToLong(Timing::at).min().orElse(0);
  }

  /** A time by which all have ended. */
  static long end(List<Fault> faults) {
    return faults.stream()
        .mapToLong(
            fault -> (fault.every() == null ? at(fault) : fault.untilNanos()) + length(fault))
        .max()
        .orElse(0);
  }

  /** The power of ten of a number's first digit. */
  static long leadingUnit(long number) {
    long unit = 1;
    while (number / unit >= 10) {
      unit *= 10;
    }
    return unit;
  }

  static Fault moved(Fault fault, long atNanos) {
    long untilNanos =
        fault.every() == null ? Fault.FOR_EVER : fault.untilNanos() + atNanos - at(fault);
    return new Fault(
        fault.effect(), Distribution.constant(atNanos), fault.length(), fault.every(), untilNanos);
  }

  /** The faults as far as they come before a time. One that recurs finishes its last occurrence. */
  static List<Fault> endingAt(List<Fault> faults, long endNanos) {
    return faults.stream()
        .filter(fault -> at(fault) < endNanos)
        .map(
            fault ->
                fault.every() == null
                    ? fault.lasting(Math.min(length(fault), endNanos - at(fault)))
                    : fault.recurring(
                        fault.every().medianNanos(), Math.min(fault.untilNanos(), endNanos)))
        .toList();
  }

  static List<Fault> delayed(List<Fault> faults, long nanos) {
    return faults.stream().map(fault -> moved(fault, at(fault) + nanos)).toList();
  }
}
