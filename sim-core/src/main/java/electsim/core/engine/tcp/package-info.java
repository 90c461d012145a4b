/**
 * Linux's TCP, as far as elections feel it: when a lost packet is sent again, and what must wait
 * for it. It numbers whole messages where the kernel numbers bytes, and knows nothing of hosts.
 */
@NullMarked
package electsim.core.engine.tcp;

import org.jspecify.annotations.NullMarked;
