package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.ChunkReceived;
import electsim.algorithms.raft.RaftMessage.InstallSnapshot;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Message;

/** The receiver of InstallSnapshot, as in the paper's figure 13. */
final class SnapshotReceiver implements Connection.Handler {
  static final int PORT = 1;

  private RaftNode node;

  SnapshotReceiver(RaftNode node) {
    this.node = node;
  }

  @Override
  public void onMessage(Connection connection, Message message) {
    InstallSnapshot chunk = (InstallSnapshot) message;
    if (!follows(connection, chunk)) {
      return;
    }
    connection.send(new ChunkReceived());
    if (chunk.last()) {
      node.context()
          .after(
              node.rules().snapshots().loadNanos(),
              "snapshot loaded",
              () -> node.storage().whenFree(() -> install(connection, chunk)));
    }
  }

  private boolean follows(Connection connection, InstallSnapshot chunk) {
    boolean follows = node.election().follow(connection.peer(), chunk.term());
    if (!follows) {
      connection.close();
    }
    return follows;
  }

  /** A log that already holds the snapshot's last entry keeps what comes after it. */
  private void install(Connection connection, InstallSnapshot chunk) {
    Storage storage = node.storage();
    Log snapshot = chunk.snapshot();
    if (node.election().term() != chunk.term()) {
      connection.close();
      return;
    }
    if (storage.isBlank() || !storage.holds(snapshot)) {
      storage.restore(snapshot, chunk.configuration());
      node.onLogChanged();
    }
    node.commit(snapshot.length());
    storage.sync(() -> connection.send(new AppendAccepted(chunk.term(), snapshot.length(), 0, 1)));
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {}
}
