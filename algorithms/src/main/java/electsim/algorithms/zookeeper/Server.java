package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.session.Sessions;
import electsim.core.api.AdminReply;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import electsim.core.model.Distribution;
import electsim.core.model.Member;
import org.jspecify.annotations.Nullable;

/** One process, like {@code QuorumPeer}: it looks for a leader, plays a role, and looks again. */
final class Server implements Node, Sessions.Zab {
  private final Context context;
  private final Ensemble ensemble;
  private final Config config;
  private final Store store;
  private final Elector elector;
  private final Sessions sessions;

  private @Nullable Role role;

  /** Who leads once the role has ended, if a new configuration has said so. */
  private int appointed = Member.NOBODY;

  private boolean loading;
  private boolean leaving;
  private Distribution shutdownLag = Distribution.zero();

  Server(Context context, Ensemble ensemble) {
    this.context = context;
    this.ensemble = ensemble;
    this.config = ensemble.config(context.id());
    this.store = new Store(context, ensemble.writtenFor(context));
    this.elector = ensemble.electorFor(this);
    this.sessions =
        ensemble.cluster().sessions() == null
            ? Sessions.NONE
            : Sessions.of(context, config.sessionLimits(), this);
  }

  /** Loads the tree before it opens any port. */
  void boot() {
    loading = true;
    if (!view().active().members().contains(id())) {
      context.exit("its id is not in its list of servers");
      return;
    }
    context.report().membership(members());
    boolean hasTree = context.joining() == null || store.currentEpoch() > 0;
    context.after(hasTree ? config.snapshotNanos() : 0, "tree loaded", this::onLoaded);
  }

  private void onLoaded() {
    loading = false;
    sessions.openPort();
    if (ensemble.isStandalone(id())) {
      context.report().suspect();
      Standalone standalone = new Standalone(this);
      play(standalone);
      standalone.start();
    } else {
      elector.boot();
    }
  }

  void lead() {
    context.report().winPending(elector.term());
    Leader leader = new Leader(this);
    play(leader);
    leader.start();
  }

  void follow(int leader) {
    context.report().unfollow();
    context.report().join();
    Learner learner = new Learner(this, leader);
    play(learner);
    learner.start();
  }

  void play(Role next) {
    role = next;
  }

  /** Makes the next shutdown of a role slower, as the first is in a JVM that has just started. */
  void lagOnce(Distribution lag) {
    shutdownLag = lag;
  }

  /** Gives up the role. The election hears of it only when the log is flushed and all is shut. */
  void leaveRole(String reason) {
    if (role == null) {
      return;
    }
    int lostLeader = role.leader();
    context.note(reason);
    context.report().suspect();
    context.clients().hangUp();
    sessions.onRoleLeft();
    role.close();
    role = null;
    leaving = true;
    long shutdownNanos = draw(config.overheads().roleShutdown()) + draw(shutdownLag);
    shutdownLag = Distribution.zero();
    context.after(shutdownNanos, "role shut down", () -> store.flush(() -> look(lostLeader)));
  }

  private void look(int lostLeader) {
    leaving = false;
    int leader = appointed;
    appointed = Member.NOBODY;
    if (leader == Member.NOBODY) {
      elector.look(lostLeader);
    } else {
      elector.appoint(leader);
    }
  }

  /** Has the next role be under this leader, which may be this server, without an election. */
  void appoint(int leader) {
    appointed = leader;
  }

  /** Takes note of a proposed configuration. It is durable no later than the proposal is. */
  void see(Configuration proposed) {
    if (!proposed.equals(view().lastSeen())) {
      hold(view().seeing(proposed));
    }
  }

  /** {@code processReconfig}: takes a committed configuration. True if it changes the members. */
  boolean activate(Configuration committed) {
    Configuration before = view().active();
    if (!committed.isNewerThan(before)) {
      return false;
    }
    hold(view().activating(committed));
    if (committed.members().equals(before.members())) {
      return false;
    }
    context.note("activates " + committed);
    elector.onMembersChanged();
    return true;
  }

  private void hold(View view) {
    store.writeView(view);
    context.report().membership(view.members());
  }

  @Override
  public void onAdminRequest(AdminRequest request, AdminReply reply) {
    if (role instanceof Standalone) {
      reply.refuse(
          "Unimplemented: a standalone server has no reconfig; turn standaloneEnabled off");
    } else if (role instanceof Leader leader && leader.isServing()) {
      leader.reconfig().onRequest(request, reply);
    } else {
      reply.refuse("ConnectionLoss: the server is not serving");
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    if (!loading) {
      elector.onMessage(from, message);
    }
  }

  /** Every client request enters here. A read is local, and so may be stale. */
  @Override
  public void onRequest(Request request) {
    if (!isServing()) {
      context.clients().refuse(request);
    } else if (request.kind() == Request.Kind.READ) {
      context.clients().answer(request);
    } else {
      submit(request);
    }
  }

  @Override
  public boolean isServing() {
    return role != null && role.isServing();
  }

  @Override
  public void submit(Request write) {
    if (role != null) {
      role.submit(write);
    }
  }

  @Override
  public void revalidate(long session) {
    if (role instanceof Learner learner) {
      learner.revalidate(session);
    }
  }

  /** Every commit is applied here, once the role is serving. */
  void apply(Log committed) {
    context.clients().applied(committed);
    sessions.apply(committed);
  }

  @Override
  public Log log() {
    return store.log();
  }

  @Override
  public void extendLog(int entries) {
    store.extend(entries);
    if (role instanceof Leader leader) {
      leader.onLogExtended();
    }
  }

  @Override
  public String describe() {
    if (loading) {
      return "loading its tree";
    }
    if (leaving) {
      return "shutting its role down";
    }
    return role == null ? elector.describe() : role.describe();
  }

  boolean hasRole() {
    return role != null;
  }

  int id() {
    return context.id();
  }

  View view() {
    return store.view();
  }

  /** Whose votes count, and which are enough: in both configurations, during a change. */
  Membership members() {
    return view().members();
  }

  /** Whether it is a voter of its active configuration, and so may stand. */
  boolean isVoter() {
    return view().active().members().isVoter(id());
  }

  /** A server that is no member at all is no observer: it follows, and its votes do not count. */
  boolean isObserver() {
    return view().active().members().isObserver(id());
  }

  Context context() {
    return context;
  }

  Ensemble ensemble() {
    return ensemble;
  }

  Cluster cluster() {
    return ensemble.cluster();
  }

  Config config() {
    return config;
  }

  Store store() {
    return store;
  }

  Sessions sessions() {
    return sessions;
  }

  Elector elector() {
    return elector;
  }

  long draw(Distribution time) {
    return time.sample(context.random());
  }
}
