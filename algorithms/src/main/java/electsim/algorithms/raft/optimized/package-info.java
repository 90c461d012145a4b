/** The four optimisations of Zhou and Cao (2023), as policies. ZooKeeper uses them too. */
@NullMarked
package electsim.algorithms.raft.optimized;

import org.jspecify.annotations.NullMarked;
