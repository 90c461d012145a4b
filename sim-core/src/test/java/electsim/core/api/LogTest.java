package electsim.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class LogTest {
  private static List<Long> terms(Log log) {
    return log.entriesAfter(0).stream().map(Log::lastTerm).toList();
  }

  private record Mark() implements Request.Operation {}

  private static Log write(Log log, long term, int writes) {
    for (int i = 0; i < writes; i++) {
      log = log.append(term, new Request(log.length() + 1, Request.Kind.WRITE, 10));
    }
    return log;
  }

  @Test
  void findsWhereATermEnds() {
    Log log = write(write(write(Log.EMPTY, 1, 3), 4, 2), 5, 2);

    assertThat(Stream.of(0, 1, 3, 4, 9).map(term -> log.upToTerm(term).length()))
        .containsExactly(0L, 3L, 3L, 5L, 7L);
  }

  @Test
  void takesAsManyEntriesAsFitButAtLeastOne() {
    Log log = write(Log.EMPTY, 1, 100);

    for (int bytes = 0; bytes <= 1000; bytes += 5) {
      assertThat(log.within(bytes, log.prefix(7)).length())
          .isEqualTo(Math.min(100, 7 + Math.max(1, bytes / 10)));
    }
    assertThat(log.within(0, log)).isSameAs(log);
  }

  @Test
  void forgetsOldWritesAndNothingElse() {
    Log behind = write(Log.EMPTY, 1, 5_000);
    Log forked = write(behind, 2, 10);
    Log marked = write(write(behind, 1, 2_000), 3, 2_000).append(3, Request.of(new Mark(), 10));
    Log log = write(marked, 3, Log.REMEMBERED + 100_000);

    assertThat(log.entriesAfter(0)).hasSizeBetween(Log.REMEMBERED, Log.REMEMBERED + 5_000);
    assertThat(log.entriesAfter(0).contains(marked)).isTrue();
    assertThat(log.prefix(7_000).lastTerm()).isEqualTo(1);
    assertThat(log.prefix(8_000))
        .extracting(Log::length, Log::lastTerm, Log::lengthInTerm, Log::sizeBytes)
        .containsExactly(8_000L, 3L, 1_000L, 80_000L);
    assertThat(log.startsWith(behind)).isTrue();
    assertThat(log.startsWith(forked)).isFalse();
    assertThat(log.commonLength(forked)).isEqualTo(5_000);
    assertThat(behind.appendFrom(log, 5_000)).isSameAs(log);
  }

  @Property(seed = "1", tries = 50)
  void behavesAsAListOfEntries(@ForAll long seed) {
    Rng rng = new Rng(seed);
    List<Log> logs = new ArrayList<>(List.of(Log.EMPTY));
    for (int step = 0; step < 80; step++) {
      Log a = rng.pick(logs);
      Log b = rng.pick(logs);
      int cut = rng.nextInt((int) b.length() + 1);
      List<Long> left = terms(a);
      List<Long> right = terms(b);
      int common = 0;
      while (common < Math.min(left.size(), right.size())
          && left.get(common).equals(right.get(common))) {
        common++;
      }

      assertThat(terms(b.prefix(cut))).isEqualTo(right.subList(0, cut));
      assertThat(a.commonLength(b)).isEqualTo(common);
      assertThat(a.startsWith(b)).isEqualTo(common == right.size());
      assertThat(terms(a.appendFrom(b, cut)))
          .isEqualTo(Stream.concat(left.stream(), right.stream().skip(cut)).toList());
      logs.add(a.appendFrom(b, cut).append(rng.nextInt(2), null));
    }
  }
}
