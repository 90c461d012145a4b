/** Reads Consul, Nomad and Vault, which share one Raft library and so one algorithm. */
@NullMarked
package electsim.importer.hashicorp;

import org.jspecify.annotations.NullMarked;
