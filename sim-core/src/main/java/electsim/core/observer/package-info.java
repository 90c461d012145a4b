/** The one definition of outage, serving and split brain, made from the nodes' reports. */
@NullMarked
package electsim.core.observer;

import org.jspecify.annotations.NullMarked;
