package electsim.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.model.Rng;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LogTest {
  private static List<Long> terms(Log log) {
    return log.entriesAfter(0).stream().map(Log::lastTerm).toList();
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
