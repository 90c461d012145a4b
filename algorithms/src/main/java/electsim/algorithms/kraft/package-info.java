/**
 * Kafka's KRaft, a Raft whose followers pull. Names follow Kafka's own {@code
 * org.apache.kafka.raft}: an epoch is a term, and the high watermark is the commit index.
 *
 * <p>A {@code KRaftNode} is always in one {@code EpochState}, and all that it does runs on its
 * {@code RaftThread}.
 */
@NullMarked
package electsim.algorithms.kraft;

import org.jspecify.annotations.NullMarked;
