package electsim.core.observer;

import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The claims to office that stand, in the order of their wins. Each leads to the next. */
final class Offices {
  @Nullable Office oldest;

  void clear() {
    oldest = null;
  }

  void add(Office office) {
    if (oldest == null) {
      oldest = office;
      return;
    }
    Office last = oldest;
    while (last.next != null) {
      last = last.next;
    }
    last.next = office;
  }

  void remove(Office office) {
    if (office.equals(oldest)) {
      oldest = office.next;
    }
    for (Office other = oldest; other != null; other = other.next) {
      if (office.equals(other.next)) {
        other.next = office.next;
      }
    }
  }

  Stream<Office> stream() {
    return Stream.iterate(oldest, Objects::nonNull, office -> office.next);
  }

  /** The last to win of the serving leaders or, if there are none, of the running claimants. */
  @Nullable Office foremost() {
    Office leader = null;
    Office claimant = null;
    for (Office office = oldest; office != null; office = office.next) {
      leader = office.serving ? office : leader;
      claimant = office.holder.running ? office : claimant;
    }
    return leader == null ? claimant : leader;
  }
}
