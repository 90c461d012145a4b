/** The policies of the library hashicorp/raft, as Consul sets it up. */
@NullMarked
package electsim.algorithms.raft.hashicorp;

import org.jspecify.annotations.NullMarked;
