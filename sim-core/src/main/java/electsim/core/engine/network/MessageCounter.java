package electsim.core.engine.network;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.result.Traffic;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Counts messages by class. A protocol has so few that a scan is quicker than a map. */
public final class MessageCounter {
  /** The counts of one class. */
  public static final class Type {
    final Class<?> messageClass;
    private final boolean isElection;
    long sent;
    public long received;

    private Type(Class<?> messageClass) {
      this.messageClass = messageClass;
      this.isElection = Message.Election.class.isAssignableFrom(messageClass);
    }
  }

  /** Batches are not a type in the results: their messages count as their own types. */
  final Type batches = new Type(Batch.class);

  private Type[] types = {};
  private List<String> names = List.of();
  private long batched;

  public void reset() {
    for (Type type : types) {
      type.sent = 0;
      type.received = 0;
    }
    batches.sent = 0;
    batched = 0;
  }

  /** The last message to be counted needed no packet of its own. */
  void shared() {
    batched++;
  }

  /** Counts a packet whose type has been set. */
  void sent(Packet packet) {
    packet.type.sent++;
    if (packet.message instanceof Batch batch) {
      for (Message message : batch.messages()) {
        typeOf(message).sent++;
        batched++;
      }
    }
  }

  public long electionMessages() {
    long sum = 0;
    for (Type type : types) {
      sum += type.isElection ? type.sent : 0;
    }
    return sum;
  }

  public Traffic snapshot() {
    long[] counts = new long[2 * types.length];
    long packets = batches.sent - batched;
    for (int i = 0; i < types.length; i++) {
      counts[2 * i] = types[i].sent;
      counts[2 * i + 1] = types[i].received;
      packets += types[i].sent;
    }
    return new Traffic(names, counts, packets);
  }

  public Type typeOf(Message message) {
    Class<?> wanted = message.getClass();
    for (Type type : types) {
      if (type.messageClass == wanted) {
        return type;
      }
    }
    return message instanceof Batch ? batches : register(wanted);
  }

  private Type register(Class<?> messageClass) {
    Type type = new Type(messageClass);
    types = Arrays.copyOf(types, types.length + 1);
    types[types.length - 1] = type;
    names = Stream.concat(names.stream(), Stream.of(messageClass.getSimpleName())).toList();
    return type;
  }
}
