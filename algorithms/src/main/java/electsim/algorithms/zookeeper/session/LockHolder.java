package electsim.algorithms.zookeeper.session;

import electsim.core.api.ClientContext;
import electsim.core.model.Workload;
import org.jspecify.annotations.Nullable;

/**
 * An application, for the life of one session. Its lock is an ephemeral node. After an expiry a
 * successor takes over, which must wait until the leader has deleted the old node.
 */
final class LockHolder implements SessionClient.Listener {
  private final ClientContext context;
  private final Workload.Sessions wanted;
  private final SessionClient client;
  private final String lock;
  private boolean holdsLock;
  private boolean awaitsLock;
  private boolean watchesData;

  private LockHolder(ClientContext context, Workload.Sessions wanted) {
    this.context = context;
    this.wanted = wanted;
    this.lock = "/locks/" + context.number();
    this.client = new SessionClient(context, wanted.timeoutNanos(), this);
  }

  static void start(ClientContext context, Workload.Sessions wanted) {
    new LockHolder(context, wanted).client.start();
  }

  /** Asks again for whatever was lost with the last connection. The library renews watches. */
  @Override
  public void onConnected() {
    context.report().connected();
    if (!holdsLock && !awaitsLock) {
      client.create(lock);
    }
    if (wanted.watch() && !watchesData) {
      client.getData(DataTree.DATA);
    }
  }

  @Override
  public void onDisconnected() {
    context.report().disconnected();
  }

  @Override
  public void onExpired() {
    context.report().expired();
    start(context, wanted);
  }

  @Override
  public void onCreated(boolean succeeded) {
    if (succeeded) {
      hold();
    } else {
      client.getData(lock);
    }
  }

  @Override
  public void onData(String path, @Nullable Znode node) {
    if (!path.equals(lock)) {
      watchesData = true;
    } else if (node == null) {
      client.create(lock);
    } else if (node.owner() == client.session()) {
      hold(); // An earlier try committed, and only its reply was lost.
    } else {
      awaitsLock = true;
    }
  }

  @Override
  public void onWatchEvent(String path) {
    if (!path.equals(lock)) {
      watchesData = false;
      client.getData(path);
    } else if (awaitsLock) {
      awaitsLock = false;
      client.create(lock);
    }
  }

  private void hold() {
    holdsLock = true;
    context.report().locked();
  }
}
