/**
 * The one Raft (Ongaro and Ousterhout, 2014). {@code raft}, {@code raft-optimized}, {@code etcd}
 * and {@code consul} are the same node with another timing and other options.
 */
@NullMarked
package electsim.algorithms.raft;

import org.jspecify.annotations.NullMarked;
