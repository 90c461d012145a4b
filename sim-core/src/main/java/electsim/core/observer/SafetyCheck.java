package electsim.core.observer;

import electsim.core.api.Log;
import electsim.core.api.Reporter;
import electsim.core.result.Violations;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Watches for two winners of one term, and for lost writes. */
final class SafetyCheck {
  private final Scene scene;

  /** The last acknowledged write of each history. There is one, unless histories have forked. */
  private final List<Log> acknowledged = new ArrayList<>();

  // The terms that have been won, ascending, and by whom.
  private long[] terms = new long[4];
  private int[] winners = new int[4];
  private int wins;

  private boolean twoLeadersInTerm;
  private boolean lostWrites;

  SafetyCheck(Scene scene) {
    this.scene = scene;
  }

  void reset() {
    acknowledged.clear();
    wins = 0;
    forgetViolations();
  }

  void forgetViolations() {
    twoLeadersInTerm = false;
    lostWrites = false;
  }

  void onWin(int id, long term) {
    if (term == Reporter.NO_TERM) {
      return;
    }
    int found = Arrays.binarySearch(terms, 0, wins, term);
    if (found < 0) {
      remember(-found - 1, id, term);
    } else if (winners[found] != id) {
      twoLeadersInTerm = true;
      report(false, "nodes " + winners[found] + " and " + id + " both won term " + term);
    }
  }

  void onAcknowledged(Log write) {
    for (int i = acknowledged.size() - 1; i >= 0; i--) {
      Log last = acknowledged.get(i);
      if (last.startsWith(write)) {
        return;
      }
      if (write.startsWith(last)) {
        acknowledged.set(i, write);
        return;
      }
    }
    if (!lostWrites) {
      acknowledged.add(write);
    }
  }

  /** Checks that a serving leader has every acknowledged write. */
  void checkWrites(Belief leader) {
    for (int i = 0; i < acknowledged.size() && !lostWrites; i++) {
      Log write = acknowledged.get(i);
      if (!scene.log(leader.index).startsWith(write)) {
        lostWrites = true;
        report(
            true,
            "leader " + leader.id + " lacks the acknowledged write at index " + write.length());
      }
    }
  }

  Violations violations(boolean splitBrain, boolean splitBrainAtEnd) {
    return new Violations(splitBrain, splitBrainAtEnd, twoLeadersInTerm, lostWrites);
  }

  private void remember(int place, int id, long term) {
    if (wins == terms.length) {
      terms = Arrays.copyOf(terms, 2 * wins);
      winners = Arrays.copyOf(winners, 2 * wins);
    }
    for (int i = wins++; i > place; i--) {
      terms[i] = terms[i - 1];
      winners[i] = winners[i - 1];
    }
    terms[place] = term;
    winners[place] = id;
  }

  private void report(boolean lostWrite, String description) {
    scene.trace(new TraceEvent.Violated(scene.nowNanos(), lostWrite, description));
  }
}
