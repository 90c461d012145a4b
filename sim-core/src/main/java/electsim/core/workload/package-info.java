/**
 * The clients. They stand outside the cluster and its network's faults, and learn only from replies
 * and silence. The engine drives them as a {@link electsim.core.workload.Load}, and they act
 * through {@link electsim.core.workload.Engine}. Servers are given by their place in the setup.
 */
@NullMarked
package electsim.core.workload;

import org.jspecify.annotations.NullMarked;
