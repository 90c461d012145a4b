package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Acks;
import java.util.function.Consumer;

/** What a task makes of the last state, and who is to hear whether that was committed. */
record Change(ClusterState state, Acks acks, Consumer<Boolean> onEnd) {
  Change(ClusterState state) {
    this(state, Acks.NOBODY, committed -> {});
  }
}
