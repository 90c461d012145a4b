/**
 * The one Raft (Ongaro and Ousterhout, 2014). Figure 2 of the paper is in four classes: its state
 * in {@code Storage}, RequestVote and the candidate in {@code election.Election}, AppendEntries in
 * {@code Follower}, and the leader in {@link electsim.algorithms.raft.Leader}. What the figure
 * leaves open is a policy, named in {@link electsim.algorithms.raft.RaftRules}, and each system is
 * a package that supplies those.
 *
 * <p>The parts that every trial makes anew have no final fields: on ARM, a constructor that sets
 * one ends with a memory barrier.
 */
@NullMarked
package electsim.algorithms.raft;

import org.jspecify.annotations.NullMarked;
