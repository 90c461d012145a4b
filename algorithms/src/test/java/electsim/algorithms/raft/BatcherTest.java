package electsim.algorithms.raft;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.raft.Rig.Sent;
import electsim.algorithms.raft.optimized.Batcher;
import electsim.core.api.Batch;
import electsim.core.api.Message;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private record Note(int number) implements Message {}

  private record Ping() implements Message {}

  private final Rig rig = new Rig();
  private final Batcher batcher = new Batcher(rig, 100, rig::send);

  private static Sent batch(Message... messages) {
    return new Sent(2, new Batch(List.of(messages)));
  }

  @Test
  void theFirstMessageToEachPeerLeavesAtOnceAndTheWindowIsNeverExtended() {
    batcher.send(2, new Note(1));
    batcher.send(2, new Note(2));
    batcher.send(3, new Note(3));
    assertThat(rig.pass(99)).containsExactly(new Sent(2, new Note(1)), new Sent(3, new Note(3)));
    batcher.send(2, new Note(4));
    assertThat(rig.pass(1)).containsExactly(batch(new Note(2), new Note(4)));
  }

  @Test
  void anUrgentMessageTakesTheWaitingOnesAlongInOrder() {
    batcher.send(2, new Note(1));
    batcher.send(2, new Note(2));
    batcher.sendNow(2, new Ping());
    assertThat(rig.takeSent()).endsWith(batch(new Note(2), new Ping()));
    assertThat(rig.pass(1000)).isEmpty();
  }

  @Test
  void aNewerMessageReplacesOnlyItsOwnKind() {
    batcher.send(2, new Note(1));
    batcher.replace(2, new Note(2));
    batcher.send(2, new Ping());
    batcher.replace(2, new Note(3));
    assertThat(rig.pass(100)).endsWith(batch(new Ping(), new Note(3)));
  }
}
