package electsim.algorithms.raft;

import electsim.core.api.AdminReply;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import electsim.core.model.AdminRequest;

/**
 * A process that must load its snapshot before it is a Raft server. Until then it hears nothing.
 */
final class LoadingNode implements Node {
  private final RaftNode node;
  private final Timer loading;

  LoadingNode(RaftNode node, long loadNanos) {
    this.node = node;
    this.loading = node.context().after(loadNanos, "snapshot loaded", node::boot);
  }

  @Override
  public void onMessage(int from, Message message) {
    if (!loading.isRunning()) {
      node.onMessage(from, message);
    }
  }

  @Override
  public void onRequest(Request request) {
    if (loading.isRunning()) {
      node.context().clients().refuse(request);
    } else {
      node.onRequest(request);
    }
  }

  @Override
  public void onAdminRequest(AdminRequest request, AdminReply reply) {
    node.onAdminRequest(request, reply);
  }

  @Override
  public void onShutdown(Runnable exit) {
    node.onShutdown(exit);
  }

  @Override
  public void extendLog(int entries) {
    node.extendLog(entries);
  }

  @Override
  public Log log() {
    return node.log();
  }

  @Override
  public String describe() {
    return loading.isRunning() ? "loading its snapshot" : node.describe();
  }
}
