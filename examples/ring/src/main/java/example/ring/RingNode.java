package example.ring;

import static electsim.core.api.Reporter.NO_TERM;
import static electsim.core.model.Member.NOBODY;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.api.Settings;
import electsim.core.api.Timer;
import java.util.Arrays;

/** One process of the ring, which runs through the voters in the order of their ids. */
final class RingNode implements Node {
  record Candidate(int id) implements Message.Election {}

  record Received(int id) implements Message.Election {}

  record Heartbeat() implements Message {
    @Override
    public boolean isHeartbeat() {
      return true;
    }
  }

  private final Context context;
  private final Cluster cluster;
  private final Settings settings;
  private final Timer silence;
  private final Timer hop;
  private final Timer pulse;
  private Log log = Log.EMPTY;
  private int leader = NOBODY;
  private int highestPassed = NOBODY;
  private int neighbour;
  private int round;

  RingNode(Context context, Cluster cluster) {
    this.context = context;
    this.cluster = cluster;
    this.settings = cluster.settings(context.id());
    this.silence = context.timer("silence", this::onSilence);
    this.hop = context.timer("hop", this::tryNextNeighbour);
    this.pulse = context.timer("pulse", this::sendHeartbeats);
  }

  @Override
  public void onMessage(int from, Message message) {
    if (message instanceof Candidate candidate) {
      context.send(from, new Received(candidate.id()));
      onCandidate(candidate.id());
    } else if (message instanceof Received received && received.id() == highestPassed) {
      hop.cancel();
    } else if (message instanceof Heartbeat && from >= leader) {
      follow(from);
    }
  }

  void onSilence() {
    context.report().suspect();
    leader = NOBODY;
    if (cluster.isVoter(context.id())) {
      context.report().stand(++round);
      pass(context.id());
    }
  }

  private void onCandidate(int id) {
    if (leader >= id) {
      context.note("drops " + id + ", since " + leader + " leads");
    } else if (id == context.id()) {
      lead();
    } else if (Math.max(id, context.id()) > highestPassed) {
      pass(Math.max(id, context.id()));
    }
  }

  private void pass(int id) {
    highestPassed = id;
    neighbour = context.id();
    silence.start(settings.get(Ring.TIMEOUT));
    tryNextNeighbour();
  }

  private void tryNextNeighbour() {
    int[] ring = cluster.voters();
    neighbour = ring[(Arrays.binarySearch(ring, neighbour) + 1) % ring.length];
    context.send(neighbour, new Candidate(highestPassed));
    hop.start(settings.get(Ring.HOP_TIMEOUT));
  }

  void lead() {
    endElection(context.id());
    silence.cancel();
    context.report().win(NO_TERM);
    context.report().ready();
    sendHeartbeats();
  }

  void follow(int winner) {
    endElection(winner);
    pulse.cancel();
    silence.start(settings.get(Ring.TIMEOUT));
    context.report().follow(winner, NO_TERM);
  }

  private void endElection(int winner) {
    leader = winner;
    highestPassed = NOBODY;
    round = 0;
    hop.cancel();
  }

  private void sendHeartbeats() {
    for (int id : cluster.ids()) {
      if (id != context.id()) {
        context.send(id, new Heartbeat());
      }
    }
    pulse.start(settings.get(Ring.HEARTBEAT));
  }

  /** The leader alone keeps the writes, in memory, so they are lost with it. */
  @Override
  public void onRequest(Request request) {
    if (leader == NOBODY) {
      context.clients().refuse(request);
    } else if (leader != context.id()) {
      context.clients().redirect(request, leader);
    } else if (request.kind() == Request.Kind.READ) {
      context.clients().answer(request);
    } else {
      log = log.append(NO_TERM, request);
      context.clients().applied(log);
    }
  }

  @Override
  public Log log() {
    return log;
  }

  @Override
  public String describe() {
    if (leader == NOBODY) {
      return "looking, has passed on " + highestPassed;
    }
    return leader == context.id() ? "leader" : "follower of " + leader;
  }
}
