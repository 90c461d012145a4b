package electsim.core.observer;

import static electsim.core.model.Member.NOBODY;
import static electsim.core.result.Outage.ABSENT;
import static electsim.core.result.Outage.UNFINISHED;

import electsim.core.result.Cause;
import electsim.core.result.Outage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times each outage, from its start until all agree on the leader that ended it. */
final class OutageLog {
  static final Cause NO_CAUSE = new Cause.None();

  private final ArrayList<Outage> outages = new ArrayList<>();
  private boolean open;
  private long startNanos;
  private long electionMessagesAtStart;
  private Cause cause = NO_CAUSE;
  private long detectedNanos;
  private long firstElectedNanos;
  private long servingNanos;

  /** The distinct rounds stood in, ascending. */
  private long[] rounds = new long[8];

  private int roundCount;

  /** The leader that ended the last outage, until all agree on it. */
  private @Nullable Office ender;

  void reset() {
    outages.clear();
    open = false;
    ender = null;
  }

  boolean isOpen() {
    return open;
  }

  @Nullable Office awaitingAgreement() {
    return ender;
  }

  void begin(long nowNanos, boolean suspected, long electionMessages, Cause lastCause) {
    open = true;
    startNanos = nowNanos;
    electionMessagesAtStart = electionMessages;
    cause = lastCause;
    detectedNanos = suspected ? 0 : UNFINISHED;
    firstElectedNanos = UNFINISHED;
    roundCount = 0;
  }

  void onSuspicion(long nowNanos) {
    if (open && detectedNanos == UNFINISHED) {
      detectedNanos = nowNanos - startNanos;
    }
  }

  void onRound(long round) {
    int found = open ? Arrays.binarySearch(rounds, 0, roundCount, round) : 0;
    if (found < 0) {
      if (roundCount == rounds.length) {
        rounds = Arrays.copyOf(rounds, 2 * roundCount);
      }
      int place = -found - 1;
      System.arraycopy(rounds, place, rounds, place + 1, roundCount++ - place);
      rounds[place] = round;
    }
  }

  /** Notes a win in a round. Gives the number of rounds that it took, its own included. */
  long onWin(long nowNanos, long round) {
    if (!open) {
      return 1;
    }
    onSuspicion(nowNanos);
    firstElectedNanos = Math.min(firstElectedNanos, nowNanos - startNanos);
    int found = Arrays.binarySearch(rounds, 0, roundCount, round);
    return found >= 0 ? found + 1 : -found;
  }

  /**
   * Ends the open outage. {@code resumed} says that the leader had served before in this office.
   */
  void end(long nowNanos, Office office, boolean resumed) {
    open = false;
    servingNanos = nowNanos - startNanos;
    if (resumed) {
      add(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, office.holder.id);
    } else {
      ender = office;
    }
  }

  void onAgreement(long agreedNanos) {
    record(agreedNanos - startNanos);
  }

  /** The leader that ended the outage stopped serving before all agreed on it. */
  void onNoAgreement() {
    record(ABSENT);
  }

  /** Closes what the end of the trial left open, and gives all of its outages. */
  List<Outage> finish() {
    record(UNFINISHED);
    if (open) {
      open = false;
      servingNanos = UNFINISHED;
      add(detectedNanos, firstElectedNanos, UNFINISHED, UNFINISHED, UNFINISHED, UNFINISHED, NOBODY);
    }
    return outages.size() == 1 ? List.of(outages.get(0)) : List.copyOf(outages);
  }

  private void record(long agreedNanos) {
    Office office = ender;
    if (office == null) {
      return;
    }
    ender = null;
    // A leader may have won before the old one stopped serving.
    long electedNanos = Math.max(0, office.wonNanos - startNanos);
    add(
        Math.min(detectedNanos, electedNanos),
        Math.min(firstElectedNanos, electedNanos),
        electedNanos,
        agreedNanos,
        Math.max(0, office.electionMessagesAtWin - electionMessagesAtStart),
        office.rounds,
        office.holder.id);
  }

  private void add(
      long detected, long firstElected, long elected, long agreed, long sent, long taken, int by) {
    outages.add(
        new Outage(
            startNanos,
            detected,
            firstElected,
            elected,
            servingNanos,
            agreed,
            sent,
            taken,
            by,
            cause));
  }
}
