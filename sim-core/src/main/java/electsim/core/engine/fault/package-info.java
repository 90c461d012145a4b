/** What is done to the hosts and the network, and when. */
@NullMarked
package electsim.core.engine.fault;

import org.jspecify.annotations.NullMarked;
