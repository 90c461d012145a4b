package electsim.core.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NodeSetTest {
  @Property(seed = "1", tries = 100)
  void behavesAsASortedSet(
      @ForAll List<@IntRange(max = 200) Integer> added,
      @ForAll List<@IntRange(min = -1, max = 200) Integer> removed) {
    NodeSet set = new NodeSet();
    TreeSet<Integer> expected = new TreeSet<>();
    added.forEach(id -> assertThat(set.add(id)).isEqualTo(expected.add(id)));
    removed.forEach(id -> assertThat(set.remove(id)).isEqualTo(expected.remove(id)));
    assertThat(set.stream().boxed().toList()).containsExactlyElementsOf(expected);
    assertThat(set.size()).isEqualTo(expected.size());
  }
}
