/**
 * Apache ZooKeeper 3.9. The parts carry the names of the classes that they model.
 *
 * <ul>
 *   <li>{@code Server} cycles between an {@code Elector} and a {@code Role}.
 *   <li>Election: {@code FastLeaderElection} over {@code ElectionTransport}, or {@code
 *       RaftElector}.
 *   <li>Detection: {@code Link} for a closed or silent socket, {@code Pinger} for a lost quorum.
 *   <li>Synchronisation: {@code Leader}, {@code LearnerHandler} and {@code Learner}.
 *   <li>Broadcast: {@code Broadcast} and {@code GroupCommit}.
 *   <li>Members: each server's {@code View} of two {@code Configuration}s, and the leader's {@code
 *       Reconfig}.
 *   <li>{@code Version} holds what differs between releases, and {@code SettledEnsemble} constructs
 *       a stable start.
 * </ul>
 */
@NullMarked
package electsim.algorithms.zookeeper;

import org.jspecify.annotations.NullMarked;
