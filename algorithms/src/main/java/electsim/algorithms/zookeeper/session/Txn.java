package electsim.algorithms.zookeeper.session;

import electsim.core.api.Request;

/** The writes that sessions put in the log. */
sealed interface Txn extends Request.Operation {
  long session();

  record CreateSession(long session, long timeoutNanos) implements Txn {}

  record CloseSession(long session) implements Txn {}

  record CreateEphemeral(long session, String path) implements Txn {}
}
