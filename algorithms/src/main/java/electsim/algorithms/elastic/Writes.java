package electsim.algorithms.elastic;

import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Clients' writes, each an update of the cluster state such as a new field in a mapping. Any node
 * takes one, keeps it while it knows no master, and forwards it once it does. The master publishes
 * all that are waiting as one {@link Update}.
 */
public final class Writes {
  /** The default of a request's {@code master_timeout}. */
  private static final long MASTER_TIMEOUT_NANOS = Time.seconds(30);

  /** A write on its way to the master. */
  public record Forward(long call, Request write) implements Message {
    @Override
    public long sizeBytes() {
      return HEADER_BYTES + (long) write.sizeBytes();
    }
  }

  /** The master's answer: the metadata up to the write, if that was acknowledged. */
  record ForwardReply(long call, Status status, @Nullable Log entry) implements Reply {}

  /** A write, and who awaits its outcome: a client, or the node that forwarded it. */
  record Pending(Request write, long deadlineNanos, Consumer<@Nullable Log> answer) {}

  private final Context context;
  private final Transport transport;
  private final Peer self;
  private final Runnable askForUpdate;
  private final Deque<Pending> waiting = new ArrayDeque<>();
  private final Timer expiry;
  private @Nullable Peer master;
  private boolean asked;

  /**
   * Makes a node's part of the write path.
   *
   * @param askForUpdate queues a task on this node, as master, which is to call {@link #take}
   */
  public Writes(Context context, Transport transport, Peer self, Runnable askForUpdate) {
    this.context = context;
    this.transport = transport;
    this.self = self;
    this.askForUpdate = askForUpdate;
    this.expiry = context.timer("master_timeout", this::expire);
  }

  /** Takes in the master of a state that this node has applied. Waiting writes are tried again. */
  public void onApplied(@Nullable Peer named) {
    master = named;
    if (!self.equals(named)) {
      asked = false;
    }
    if (named != null && !waiting.isEmpty()) {
      drain().forEach(this::route);
    }
  }

  public void onRequest(Request write) {
    route(
        pending(
            write,
            entry -> {
              if (entry == null) {
                context.clients().refuse(write);
              } else {
                context.clients().acknowledge(entry);
              }
            }));
  }

  /** A write is not passed straight on, since two nodes may each take the other for the master. */
  public void onForward(Channel from, Forward forward) {
    if (master == null || master.equals(self)) {
      route(
          pending(
              forward.write(),
              entry ->
                  from.send(
                      new ForwardReply(
                          forward.call(), entry == null ? Status.REFUSED : Status.OK, entry))));
    } else {
      from.send(new ForwardReply(forward.call(), Status.NOT_MASTER, null));
    }
  }

  private Pending pending(Request write, Consumer<@Nullable Log> answer) {
    return new Pending(write, context.nowNanos() + MASTER_TIMEOUT_NANOS, answer);
  }

  private void route(Pending pending) {
    if (pending.deadlineNanos() <= context.nowNanos()) {
      pending.answer().accept(null);
    } else if (master != null && !master.equals(self)) {
      forward(pending, master);
    } else {
      keep(pending);
      if (master != null && !asked) {
        asked = true;
        askForUpdate.run();
      }
    }
  }

  private void forward(Pending pending, Peer target) {
    transport.call(
        target,
        call -> new Forward(call, pending.write()),
        Transport.NO_TIMEOUT,
        reply -> {
          if (reply instanceof ForwardReply answer && answer.status() != Status.NOT_MASTER) {
            pending.answer().accept(answer.entry());
          } else {
            retry(pending, target);
          }
        });
  }

  /** A write that a master has failed waits for the next state, unless there is a new master. */
  void retry(Pending pending, Peer failed) {
    if (failed.equals(master)) {
      keep(pending);
    } else {
      route(pending);
    }
  }

  private void keep(Pending pending) {
    waiting.add(pending);
    if (!expiry.isRunning()) {
      expiry.start(Math.max(0, pending.deadlineNanos() - context.nowNanos()));
    }
  }

  private void expire() {
    while (!waiting.isEmpty() && waiting.getFirst().deadlineNanos() <= context.nowNanos()) {
      waiting.removeFirst().answer().accept(null);
    }
    if (!waiting.isEmpty()) {
      expiry.start(waiting.getFirst().deadlineNanos() - context.nowNanos());
    }
  }

  private List<Pending> drain() {
    List<Pending> all = List.copyOf(waiting);
    waiting.clear();
    expiry.cancel();
    return all;
  }

  /** Appends the waiting writes to the metadata, under a term. Null if none is waiting. */
  public @Nullable Update take(Log metadata, long term) {
    asked = false;
    return waiting.isEmpty()
        ? null
        : new Update(context, drain(), metadata, term, pending -> retry(pending, self));
  }
}
