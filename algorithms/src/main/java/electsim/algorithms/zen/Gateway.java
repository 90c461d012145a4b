package electsim.algorithms.zen;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Countdown;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.zen.Messages.ListMetadata;
import electsim.algorithms.zen.Messages.ListMetadataReply;
import electsim.core.api.Log;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Recovery of the metadata, by a master whose process has never had any. It asks every eligible
 * member what its disk holds, and takes the highest version.
 */
final class Gateway {
  private final ZenNode node;
  private boolean recovering;

  Gateway(ZenNode node) {
    this.node = node;
  }

  /**
   * Begins a recovery if one is needed. One that too few answer is begun again at the next state.
   */
  void onMasterApplied() {
    if (recovering || !node.isMaster() || node.state().metadata() != null) {
      return;
    }
    recovering = true;
    List<Peer> eligible = node.state().members().eligible();
    long version = node.state().version();
    List<Log> found = new ArrayList<>();
    Countdown answers = new Countdown(eligible.size(), () -> elect(found, version));
    for (Peer member : eligible) {
      node.transport.call(
          member,
          ListMetadata::new,
          Transport.NO_TIMEOUT,
          reply -> {
            if (reply instanceof ListMetadataReply listed) {
              found.add(listed.metadata());
            }
            answers.countDown();
          });
    }
  }

  private void elect(List<Log> found, long askedAtVersion) {
    if (found.size() < node.config.minimumMasterNodes()) {
      recovering = false;
      if (node.state().version() != askedAtVersion) {
        onMasterApplied(); // The next state has come already.
      }
      return;
    }
    Log newest = found.stream().max(Comparator.comparingLong(Log::lastTerm)).orElseThrow();
    node.thread.submit(
        Priority.NORMAL,
        () -> {
          recovering = false;
          if (node.isMaster() && node.state().metadata() == null) {
            node.master.publish(node.state().holding(newest), Acks.NOBODY, () -> {});
          }
        });
  }
}
