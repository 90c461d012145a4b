package electsim.algorithms.paxos;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Log;
import electsim.core.api.Request;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** How a log is recovered and replaced. A value is a letter. */
class AcceptedLogTest {
  private static Log values(String letters) {
    Log log = Log.EMPTY;
    for (int letter : letters.chars().toArray()) {
      log = log.append(0, new Request(letter, Request.Kind.WRITE, 1));
    }
    return log;
  }

  private static String letters(Log log) {
    return log.entriesAfter(0).stream()
        .map(entry -> Character.toString((int) entry.lastRequest().id()))
        .collect(Collectors.joining());
  }

  @Test
  void aWinnerRecoversWhatFigure2OfThePaperShows() {
    AcceptedLog s1 = AcceptedLog.of(values("AB"), 2);
    AcceptedLog s2 = AcceptedLog.of(values("ABC"), 2);
    AcceptedLog s3 = AcceptedLog.of(values("ABDE"), 3);

    assertThat(letters(AcceptedLog.merge(values("A"), List.of(s1, s2)))).isEqualTo("ABC");
    assertThat(letters(AcceptedLog.merge(values("AB"), List.of(s2, s3)))).isEqualTo("ABDE");
    assertThat(letters(AcceptedLog.merge(values("A"), List.of(s3, s1)))).isEqualTo("ABDE");
  }

  @Test
  void theGreatestTermWinsAtEachIndexAndNotForTheWholeLog() {
    AcceptedLog shortAndNew = AcceptedLog.of(values("AX"), 5);
    AcceptedLog longAndOld = AcceptedLog.of(values("ABCD"), 2);

    assertThat(letters(AcceptedLog.merge(Log.EMPTY, List.of(longAndOld, shortAndNew))))
        .isEqualTo("AXCD");
  }

  @Test
  void entriesBeyondAnAppendKeepTheirOwnTerm() {
    AcceptedLog log = AcceptedLog.of(values("ABCD"), 2).accept(5, values("AX"), 4);
    AcceptedLog between = AcceptedLog.of(values("AYZ"), 3);

    assertThat(letters(log.values())).isEqualTo("AXCD");
    assertThat(letters(AcceptedLog.merge(Log.EMPTY, List.of(log, between)))).isEqualTo("AXZD");
  }

  @Test
  void entriesBeyondTheLeadersWholeLogAreDropped() {
    AcceptedLog log = AcceptedLog.of(values("ABCD"), 2).accept(5, values("AB"), 3);

    assertThat(letters(log.values())).isEqualTo("ABC");
    assertThat(log.accept(5, values("ABC"), 3).prefixes())
        .containsExactly(new AcceptedLog.Prefix(5, 3));
  }
}
