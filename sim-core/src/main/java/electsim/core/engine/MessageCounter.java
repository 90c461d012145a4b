package electsim.core.engine;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.result.Traffic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Counts messages by class. A protocol has so few that a scan is quicker than a map. */
final class MessageCounter {
  private static final int BATCH = -1;

  private Class<?>[] classes = {};
  private boolean[] isElection = {};
  private List<String> names = List.of();
  private long[] counts = {};
  private long packets;
  private long electionMessages;

  void reset() {
    counts = new long[counts.length];
    packets = 0;
    electionMessages = 0;
  }

  void sent(Packet packet) {
    packets++;
    if (packet.message instanceof Batch batch) {
      packet.type = BATCH;
      batch.messages().forEach(this::countSent);
    } else {
      packet.type = countSent(packet.message);
    }
  }

  void received(int type) {
    counts[2 * type + 1]++;
  }

  long electionMessages() {
    return electionMessages;
  }

  Traffic snapshot() {
    return new Traffic(names, counts.clone(), packets);
  }

  int typeOf(Message message) {
    Class<?> wanted = message.getClass();
    for (int type = 0; type < classes.length; type++) {
      if (classes[type] == wanted) {
        return type;
      }
    }
    return register(message);
  }

  private int countSent(Message message) {
    int type = typeOf(message);
    counts[2 * type]++;
    if (isElection[type]) {
      electionMessages++;
    }
    return type;
  }

  private int register(Message message) {
    int type = classes.length;
    classes = Arrays.copyOf(classes, type + 1);
    classes[type] = message.getClass();
    isElection = Arrays.copyOf(isElection, type + 1);
    isElection[type] = message instanceof Message.Election;
    names = Stream.concat(names.stream(), Stream.of(classes[type].getSimpleName())).toList();
    counts = Arrays.copyOf(counts, 2 * classes.length);
    return type;
  }
}
