package electsim.core;

import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.StableStart;
import electsim.core.engine.Simulator;
import electsim.core.model.Distribution;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A protocol whose nodes only do what a test tells them, when it tells them, and which writes down
 * what they hear. In a stable start they follow the leader in term 1.
 */
public final class Stage implements Protocol {
  public record Word(String text, long sizeBytes) implements Message {}

  public record Vote() implements Message.Election {}

  private record Cue(int node, long atNanos, Consumer<Context> action) {}

  private final List<Cue> cues = new ArrayList<>();
  private final List<String> heard = new ArrayList<>();
  private final Map<Integer, Consumer<Context>> onBoot = new HashMap<>();
  private Quorum quorum = Quorum.atLeast(2);
  private PeerLinks peerLinks = PeerLinks.of(Time.HOUR, Time.SECOND);

  /** Three nodes that take no time, 1 ms apart, for a minute, led by node 1. */
  public static Setup.Builder trio() {
    return Setup.voters(3)
        .host(Host.INSTANT)
        .network(network(Network.Transport.TCP))
        .initialLeader(1)
        .duration(Time.MINUTE);
  }

  public static Network network(Network.Transport transport) {
    return Network.of(time(1), transport);
  }

  public static Distribution time(double millis) {
    return Distribution.constant(Time.millis(millis));
  }

  public static Target node(int id) {
    return new Target.Id(id);
  }

  public static Word word(String text) {
    return new Word(text, Message.HEADER_BYTES);
  }

  /** Has a node act at a time on its own clock, if it is up then. */
  public Stage at(double millis, int node, Consumer<Context> action) {
    cues.add(new Cue(node, Time.millis(millis), action));
    return this;
  }

  public Stage onBoot(int node, Consumer<Context> action) {
    onBoot.put(node, action);
    return this;
  }

  public Stage quorum(int size) {
    quorum = Quorum.atLeast(size);
    return this;
  }

  public Stage peerLinks(PeerLinks policy) {
    peerLinks = policy;
    return this;
  }

  public Trial run(Setup.Builder setup) {
    return new Simulator(setup.build(), this).run(1, 1);
  }

  /** Runs a trial, and gives what was heard, as lines such as "2ms 3: hello". */
  public List<String> hear(Setup.Builder setup) {
    heard.clear();
    run(setup);
    return List.copyOf(heard);
  }

  public void say(Context context, Object text) {
    heard.add(Time.format(context.nowNanos()) + " " + context.id() + ": " + text);
  }

  /** A handler that writes down all that it hears, and does something once it is open. */
  public Connection.Handler handler(Context context, Consumer<Connection> whenOpen) {
    return new Connection.Handler() {
      @Override
      public void onOpen(Connection connection) {
        say(context, "open");
        whenOpen.accept(connection);
      }

      @Override
      public void onMessage(Connection connection, Message message) {
        say(context, ((Word) message).text());
      }

      @Override
      public void onClose(Connection connection, Connection.End end) {
        say(context, end);
      }
    };
  }

  @Override
  public Quorum quorum() {
    return quorum;
  }

  @Override
  public PeerLinks peerLinks() {
    return peerLinks;
  }

  @Override
  public long heartbeatNanos() {
    return Time.MILLISECOND;
  }

  @Override
  public long detectionNanos() {
    return Time.SECOND;
  }

  @Override
  public long settlingNanos() {
    return Time.SECOND;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    if (context.id() == start.leader()) {
      context.report().win(1);
      context.report().ready();
    } else {
      context.report().follow(start.leader(), 1);
    }
    return boot(context);
  }

  @Override
  public Node boot(Context context) {
    onBoot.getOrDefault(context.id(), c -> {}).accept(context);
    for (Cue cue : cues) {
      if (cue.node == context.id() && cue.atNanos >= context.nowNanos()) {
        context.after(cue.atNanos - context.nowNanos(), "cue", () -> cue.action.accept(context));
      }
    }
    return new Node() {
      @Override
      public void onMessage(int from, Message message) {
        if (message instanceof Word word) {
          say(context, word.text());
        }
      }

      @Override
      public void onShutdown(Runnable exit) {
        say(context, "handing over");
        context.after(Time.millis(5), "exit", exit);
      }

      @Override
      public void extendLog(int entries) {
        say(context, entries);
      }

      @Override
      public Log log() {
        return context.disk(Log.EMPTY).read();
      }

      @Override
      public String describe() {
        return "on stage";
      }
    };
  }
}
