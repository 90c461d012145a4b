package electsim.core.engine;

import static electsim.core.model.Member.NOBODY;

import electsim.core.api.AdminReply;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * A protocol for testing the operator, whose nodes share their state and so keep exact times. A
 * second after the leader is shut down, the lowest running node takes over. A node that boots
 * follows after one second, and has caught up after three.
 */
final class Committee implements Protocol {
  private static final Log COMMITTED = Log.EMPTY.appendEmpty(5);

  /** Tells whether to grant a request, having perhaps refused it. */
  BiPredicate<Context, AdminReply> grants = (context, reply) -> true;

  Consumer<Context> onBoot = context -> {};

  private final TreeMap<Integer, Context> running = new TreeMap<>();
  private Membership membership;
  private int leader;
  private long term = 1;

  Committee(Setup setup) {
    membership = Membership.of(setup.members());
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(2);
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
  public Set<AdminRequest.Kind> adminRequests() {
    return Set.of(AdminRequest.Kind.values());
  }

  @Override
  public Node settled(Context context, StableStart start) {
    leader = start.leader();
    running.put(context.id(), context);
    takePlace(context);
    context.clients().applied(COMMITTED);
    return new Seat(context);
  }

  @Override
  public Node boot(Context context) {
    onBoot.accept(context);
    context.after(
        Time.SECOND,
        "follow",
        () -> {
          running.put(context.id(), context);
          takePlace(context);
        });
    context.after(3 * Time.SECOND, "catch up", () -> context.clients().applied(COMMITTED));
    return new Seat(context);
  }

  private void takePlace(Context context) {
    context.report().membership(membership);
    if (context.id() == leader) {
      context.report().win(term);
      context.report().ready();
    } else if (leader != NOBODY) {
      context.report().follow(leader, term);
    }
  }

  private void elect(int node) {
    leader = node;
    term++;
    running.values().forEach(this::takePlace);
  }

  private final class Seat implements Node {
    private final Context context;

    Seat(Context context) {
      this.context = context;
    }

    @Override
    public void onAdminRequest(AdminRequest request, AdminReply reply) {
      if (grants.test(context, reply)) {
        membership = membership.after(request);
        context.report().membership(membership);
        reply.done();
      }
    }

    @Override
    public void onShutdown(Runnable exit) {
      running.remove(context.id());
      if (context.id() == leader && !running.isEmpty()) {
        leader = NOBODY;
        int heir = running.firstKey();
        running.get(heir).after(Time.SECOND, "take over", () -> elect(heir));
      }
      exit.run();
    }

    @Override
    public void onMessage(int from, Message message) {}

    @Override
    public String describe() {
      return "seated";
    }
  }
}
