/** The simulated world as immutable values: nodes, network, hosts, faults and workload. */
@NullMarked
package electsim.core.model;

import org.jspecify.annotations.NullMarked;
