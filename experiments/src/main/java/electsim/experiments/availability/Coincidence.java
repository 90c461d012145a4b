package electsim.experiments.availability;

import electsim.core.model.Rng;
import electsim.experiments.availability.Rates.Group;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A kind of moment: how many sources of each group have a span that covers it. Every moment is of
 * just one kind, so the kinds' downtimes add up to the whole.
 */
record Coincidence(List<Integer> counts) implements Serializable {
  static Coincidence calm(List<Group> groups) {
    return new Coincidence(Collections.nCopies(groups.size(), 0));
  }

  boolean isCalm() {
    return counts.stream().allMatch(count -> count == 0);
  }

  /** The most that the share of time can be in which at least these are in force. */
  double bound(List<Group> groups) {
    double bound = 1;
    for (int group = 0; group < groups.size(); group++) {
      for (int chosen = 0; chosen < counts.get(group); chosen++) {
        int left = groups.get(group).sources().size() - chosen;
        bound *= groups.get(group).load() * left / (chosen + 1);
      }
    }
    return bound;
  }

  /** About how often a nanosecond it ends, because one of its spans does. */
  double endRate(List<Group> groups) {
    return IntStream.range(0, groups.size())
        .mapToDouble(group -> counts.get(group) / groups.get(group).span())
        .sum();
  }

  /** Those with one more source. From the calm, each coincidence is reached by just one way. */
  List<Coincidence> wider(List<Group> groups) {
    List<Coincidence> wider = new ArrayList<>();
    for (int group = groups.size() - 1; group >= 0; group--) {
      if (counts.get(group) < groups.get(group).sources().size()) {
        List<Integer> more = new ArrayList<>(counts);
        more.set(group, counts.get(group) + 1);
        wider.add(new Coincidence(more));
      }
      if (counts.get(group) > 0) {
        break;
      }
    }
    return wider;
  }

  /** Sets its trials' random streams apart from those of the others. */
  long seed(long seed) {
    return counts.stream().mapToLong(count -> count).reduce(seed, Rng::derive);
  }
}
