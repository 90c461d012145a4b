/** The policies of etcd and its raft library. */
@NullMarked
package electsim.algorithms.raft.etcd;

import org.jspecify.annotations.NullMarked;
