/** The policies of the Raft paper, with the options of Ongaro's dissertation. */
@NullMarked
package electsim.algorithms.raft.plain;

import org.jspecify.annotations.NullMarked;
