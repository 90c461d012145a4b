/**
 * All that an algorithm sees. An {@link electsim.core.api.Algorithm} configures a {@link
 * electsim.core.api.Protocol}, which makes a {@link electsim.core.api.Node} for each process, which
 * acts through its {@link electsim.core.api.Context}.
 */
@NullMarked
package electsim.core.api;

import org.jspecify.annotations.NullMarked;
