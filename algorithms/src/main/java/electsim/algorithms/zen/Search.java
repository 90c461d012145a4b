package electsim.algorithms.zen;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.zen.Messages.Join;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The search for a master: ping, pick, and then join the pick or wait to be joined. Any failure
 * leads straight to another round. A search runs to its end even if a published state has given the
 * node a master meanwhile.
 */
final class Search {
  private enum Phase {
    IDLE,
    PINGING,
    AWAITING_JOINS,
    TAKING_OFFICE,
    JOINING
  }

  private final ZenNode node;
  private final Config.Joining settings;
  private final Timer waitForJoins;
  private Phase phase = Phase.IDLE;
  private long round;

  Search(ZenNode node) {
    this.node = node;
    this.settings = node.config.joining();
    this.waitForJoins = node.context.timer("wait_for_joins_timeout", this::giveUpWaiting);
  }

  /** Begins a search, unless one is running. */
  void start() {
    if (phase == Phase.IDLE) {
      round = 0;
      ping();
    }
  }

  /** Whether joins must wait for this node to make up its mind. */
  boolean holdsJoins() {
    return phase != Phase.IDLE && phase != Phase.JOINING;
  }

  private void ping() {
    phase = Phase.PINGING;
    if (node.state().master() == null && node.self.eligible()) {
      node.context.report().stand(++round);
    }
    node.pinger.runRound(this::pick);
  }

  private static String why(Peer pick, List<View> views) {
    boolean named = views.stream().anyMatch(view -> pick.equals(view.master()));
    return named ? ": a ping named it as master" : ": it ranks first of the nodes without a master";
  }

  private void pick(Collection<View> heard) {
    List<View> views = new ArrayList<>(heard);
    views.add(node.pinger.ownView().withoutMaster());
    views.removeIf(view -> node.config.ignoresDataNodes() && !view.node().eligible());
    Peer pick = View.pickMaster(node.self, views, node.config.minimumMasterNodes()).orElse(null);
    node.note(
        () ->
            pick == null
                ? "sees too few master-eligible nodes"
                : "picks " + pick + why(pick, views));
    if (pick == null) {
      ping();
    } else if (pick.equals(node.self)) {
      phase = Phase.AWAITING_JOINS;
      waitForJoins.start(settings.waitForJoinsNanos());
      countJoins();
    } else {
      phase = Phase.JOINING;
      node.master.answerJoins();
      node.transport.connect(pick, () -> join(pick, 1));
    }
  }

  /** Takes office if this node picked itself and holds enough joins, however old they are. */
  void countJoins() {
    if (phase == Phase.AWAITING_JOINS
        && 1 + node.master.eligibleJoiners() >= node.config.minimumMasterNodes()) {
      phase = Phase.TAKING_OFFICE;
      waitForJoins.cancel();
      node.master.takeOffice(this::endElection);
    }
  }

  private void giveUpWaiting() {
    node.master.answerJoins();
    ping();
  }

  private void endElection() {
    node.master.answerJoins();
    if (node.isMaster()) {
      phase = Phase.IDLE;
    } else {
      ping();
    }
  }

  private void join(Peer pick, int attempt) {
    node.transport.call(
        pick,
        call -> new Join(call, node.self),
        settings.timeoutNanos(),
        reply -> {
          if (reply.status() == Status.NOT_MASTER
              && node.config.since5()
              && attempt < settings.attempts()) {
            node.context.after(
                settings.retryDelayNanos(), "join_retry_delay", () -> join(pick, attempt + 1));
          } else {
            node.change(Priority.NORMAL, () -> endJoin(pick, reply.status()));
          }
        });
  }

  private void endJoin(Peer pick, Status status) {
    if (status != Status.OK || node.state().master() == null) {
      node.note(() -> "join to " + pick + " ended " + status + ", so it pings again");
      ping();
    } else if (node.state().isLedBy(pick)) {
      phase = Phase.IDLE;
    } else {
      node.rejoin("it joined " + pick + " but follows another master");
      ping();
    }
  }

  /** What it is doing, as words to follow the node's role. */
  String describe() {
    return switch (phase) {
      case IDLE -> "";
      case PINGING -> ", pinging";
      case AWAITING_JOINS -> ", awaiting joins";
      case TAKING_OFFICE -> ", publishing its election";
      case JOINING -> ", joining";
    };
  }
}
