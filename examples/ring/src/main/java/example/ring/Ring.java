package example.ring;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.StableStart;
import electsim.core.model.Time;
import java.util.List;

/** Chang and Roberts's election: ids travel round a ring, and only the highest gets all the way. */
public final class Ring implements Algorithm {
  static final Setting<Long> HEARTBEAT =
      Setting.time("heartbeat", Time.millis(50), "How often the leader shows that it lives")
          .clusterWide();
  static final Setting<Long> TIMEOUT =
      Setting.time("timeout", Time.millis(300), "The silence after which a node stands");
  static final Setting<Long> HOP_TIMEOUT =
      Setting.time("hopTimeout", Time.millis(20), "The wait before a silent neighbour is skipped");

  @Override
  public String type() {
    return "ring";
  }

  @Override
  public String summary() {
    return "Chang and Roberts's ring election, with heartbeats";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(HEARTBEAT, TIMEOUT, HOP_TIMEOUT);
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new Fitted(cluster);
  }

  private record Fitted(Cluster cluster) implements Protocol {
    /** A winner serves without anybody's consent, so a partition makes two leaders. */
    @Override
    public Quorum quorum() {
      return Quorum.atLeast(1);
    }

    @Override
    public long heartbeatNanos() {
      return cluster.settings().get(HEARTBEAT);
    }

    @Override
    public long detectionNanos() {
      return cluster.settings().get(TIMEOUT);
    }

    @Override
    public long settlingNanos() {
      return 2 * heartbeatNanos();
    }

    @Override
    public int stableLeader(int proposed) {
      return cluster.voters()[cluster.voters().length - 1];
    }

    @Override
    public boolean replicates() {
      return false;
    }

    @Override
    public Node boot(Context context) {
      RingNode node = new RingNode(context, cluster);
      node.onSilence();
      return node;
    }

    @Override
    public Node settled(Context context, StableStart start) {
      RingNode node = new RingNode(context, cluster);
      if (context.id() == start.leader()) {
        node.lead();
      } else {
        node.follow(start.leader());
      }
      return node;
    }
  }
}
