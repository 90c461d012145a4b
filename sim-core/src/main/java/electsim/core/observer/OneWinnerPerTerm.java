package electsim.core.observer;

import electsim.core.api.Reporter;
import electsim.core.result.Violation;
import java.util.Arrays;

/** No two nodes win the same term, even if they never meet. */
final class OneWinnerPerTerm {
  private final Safety safety;

  // The terms that have been won, ascending, and by whom.
  private long[] terms = new long[4];
  private int[] winners = new int[4];
  private int wins;

  OneWinnerPerTerm(Safety safety) {
    this.safety = safety;
  }

  void reset() {
    wins = 0;
  }

  void onWin(Belief winner) {
    if (winner.term == Reporter.NO_TERM) {
      return;
    }
    int found = Arrays.binarySearch(terms, 0, wins, winner.term);
    if (found < 0) {
      remember(-found - 1, winner.id, winner.term);
    } else if (winners[found] != winner.id) {
      safety.violated(
          Violation.TWO_LEADERS_IN_TERM,
          "nodes " + winners[found] + " and " + winner.id + " both won term " + winner.term);
    }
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
}
