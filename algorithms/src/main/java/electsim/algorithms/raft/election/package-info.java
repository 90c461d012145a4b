/**
 * Raft's election. Nothing here knows of log replication, so that another protocol can choose its
 * leader with it.
 */
@NullMarked
package electsim.algorithms.raft.election;

import org.jspecify.annotations.NullMarked;
