package electsim.experiments.availability;

import electsim.core.model.Effect;
import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What disturbs the cluster again and again, independently of all else: a fault, or the procedure.
 * Times are nanoseconds from a random moment of the long run.
 *
 * @param number tells it from a fault that is written just the same
 * @param effect null for the procedure
 * @param spans for how long an occurrence is in force, and the cluster may be recovering from it
 */
record Source(int number, @Nullable Effect effect, Lengths gaps, Lengths spans) {
  /** Bounds the search for old occurrences of a frequent fault with a heavy tail. */
  private static final int MOST_LOOKED_BACK = 10_000;

  /** One span. */
  record Occurrence(Source source, double begin, double end) {
    boolean covers(double moment) {
      return begin <= moment && moment < end;
    }
  }

  /** The mean number of its spans that cover a moment. The chance that any does is at most this. */
  double load() {
    return spans.mean() / gaps.mean();
  }

  /** Its occurrences, in order, from one that ends before a window to one that begins after. */
  List<Occurrence> draw(double from, double to, Rng rng) {
    double gap = gaps.drawCovering(rng);
    double last = -rng.nextDouble() * gap;
    return extend(occurrence(last, rng), last + gap, from, to, rng);
  }

  /** As {@link #draw}, around a span that is chosen from all those that cover time zero. */
  List<Occurrence> drawInForce(double from, double to, Rng rng) {
    double span = spans.drawCovering(rng);
    double begin = -rng.nextDouble() * span;
    return extend(new Occurrence(this, begin, begin + span), begin + gaps.draw(rng), from, to, rng);
  }

  private List<Occurrence> extend(Occurrence known, double next, double from, double to, Rng rng) {
    List<Occurrence> all = new ArrayList<>(List.of(known));
    double earliest = from - spans.longest();
    for (double begin = known.begin; begin >= earliest && all.size() < MOST_LOOKED_BACK; ) {
      begin -= gaps.draw(rng);
      all.add(occurrence(begin, rng));
    }
    Collections.reverse(all);
    all.add(occurrence(next, rng));
    for (double begin = next; begin <= to; ) {
      begin += gaps.draw(rng);
      all.add(occurrence(begin, rng));
    }
    return all;
  }

  private Occurrence occurrence(double begin, Rng rng) {
    return new Occurrence(this, begin, begin + spans.draw(rng));
  }
}
