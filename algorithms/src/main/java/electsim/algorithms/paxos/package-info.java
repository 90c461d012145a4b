/**
 * Multi-Paxos in Raft's words, after Howard and Mortier's "Paxos vs Raft" (2020). Each term belongs
 * to one server, any server may win, and the votes bring it the entries that it lacks.
 */
@NullMarked
package electsim.algorithms.paxos;

import org.jspecify.annotations.NullMarked;
