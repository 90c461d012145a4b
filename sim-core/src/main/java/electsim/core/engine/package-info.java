/** The discrete-event engine: the clock, hosts, disks, the network and faults at work. */
@NullMarked
package electsim.core.engine;

import org.jspecify.annotations.NullMarked;
