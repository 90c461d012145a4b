package electsim.core.workload;

import electsim.core.api.Clients;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.workload.Call.Attempt;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's end of the clients' connections: attempts that await a reply, and sessions. */
final class ClientPort implements Clients {
  final int server;
  private final Engine engine;
  private final int maxUnread;
  private final Map<Long, Attempt> waiting = new LinkedHashMap<>();
  private final Set<Channel.ServerEnd> channels = new LinkedHashSet<>();
  private Connection.@Nullable Handler listener;
  private int unread;
  private long appliedLength;

  ClientPort(Engine engine, int server, int maxUnread) {
    this.engine = engine;
    this.server = server;
    this.maxUnread = maxUnread;
  }

  /** Hands the process a request, if there is room. It works on one even if nobody waits. */
  void take(Attempt attempt) {
    Request request = attempt.request;
    if (!engine.isAlive(server) && engine.refuses(server)) {
      attempt.reset(0);
    }
    if (hasRoom()) {
      waiting.put(request.id(), attempt);
      deliver(() -> engine.node(server).onRequest(request));
    }
  }

  /** Runs the action once the process gets round to it, if it does. */
  void probe(Runnable onAnswer) {
    if (hasRoom()) {
      deliver(onAnswer);
    }
  }

  /** Whether there is a process, and the buffers of its sockets are not full. */
  private boolean hasRoom() {
    return engine.isAlive(server) && unread < maxUnread;
  }

  void deliver(Runnable task) {
    unread++;
    engine.deliver(
        server,
        () -> {
          unread--;
          task.run();
        });
  }

  void abandon(Attempt attempt) {
    waiting.remove(attempt.request.id());
  }

  void reset(long delayNanos) {
    waiting.values().forEach(attempt -> attempt.reset(delayNanos));
    waiting.clear();
    channels.forEach(channel -> channel.reset(delayNanos));
    channels.clear();
  }

  /** The process has died. */
  void forget() {
    waiting.clear();
    channels.forEach(Channel.ServerEnd::forget);
    channels.clear();
    listener = null;
    unread = 0;
    appliedLength = 0;
  }

  @Override
  public void applied(Log committed) {
    if (!waiting.isEmpty()) {
      committed.entriesAfter(appliedLength).forEach(this::acknowledge);
    }
    committed(committed);
  }

  @Override
  public void committed(Log committed) {
    appliedLength = committed.length();
  }

  @Override
  public void acknowledge(Log entry) {
    Request write = entry.lastRequest();
    if (write != null) {
      reply(write, attempt -> attempt.acknowledge(entry));
    }
  }

  @Override
  public void answer(Request read) {
    reply(read, Attempt::answer);
  }

  @Override
  public void redirect(Request request, int leader) {
    reply(request, attempt -> attempt.redirect(leader));
  }

  @Override
  public void refuse(Request request) {
    reply(request, Attempt::refuse);
  }

  @Override
  public void hangUp() {
    reset(0);
  }

  @Override
  public void listen(Connection.Handler handler) {
    listener = handler;
  }

  Connection.@Nullable Handler listener() {
    return listener;
  }

  void add(Channel.ServerEnd channel) {
    channels.add(channel);
  }

  void remove(Channel.ServerEnd channel) {
    channels.remove(channel);
  }

  private void reply(Request request, Consumer<Attempt> how) {
    Attempt attempt = waiting.remove(request.id());
    if (attempt != null) {
      how.accept(attempt);
    }
  }
}
