package electsim.algorithms.raft;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Membership;
import electsim.core.api.Quorum;
import electsim.core.model.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class QuorumMarkTest {
  @Property(seed = "1", tries = 200)
  void agreesWithSorting(@ForAll long seed) {
    Rng rng = new Rng(seed);
    long[] highest = new long[1 + rng.nextInt(7)];
    int quorum = 1 + rng.nextInt(highest.length);
    long floor = rng.nextInt(5);
    QuorumMark mark =
        new QuorumMark(
            Membership.of(IntStream.range(0, highest.length).toArray(), new int[0])
                .withQuorum(Quorum.atLeast(quorum)),
            floor);
    for (int step = 1; step < 40; step++) {
      int node = rng.nextInt(highest.length);
      long value = rng.nextInt(step);
      long before = mark.mark();
      boolean rose = mark.raise(node, value);
      highest[node] = Math.max(highest[node], value);
      long reached = Arrays.stream(highest).sorted().toArray()[highest.length - quorum];
      assertThat(mark.mark()).isEqualTo(Math.max(floor, reached));
      assertThat(rose).isEqualTo(mark.mark() > before);
    }
  }
}
