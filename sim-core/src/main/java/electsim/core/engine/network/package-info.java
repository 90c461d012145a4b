/** What lies between the hosts: the wire, TCP, and the connections over it. */
@NullMarked
package electsim.core.engine.network;

import org.jspecify.annotations.NullMarked;
