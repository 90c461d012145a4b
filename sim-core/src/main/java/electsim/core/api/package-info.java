/**
 * The interface between electsim and an election algorithm, whether built in or a plugin.
 *
 * <p>An author implements three types. An {@link electsim.core.api.Algorithm} has a name and
 * settings, and makes a {@link electsim.core.api.Protocol} for a given cluster. That makes a {@link
 * electsim.core.api.Node} whenever a process starts. A node acts only through its {@link
 * electsim.core.api.Context}, and says who it thinks leads through its {@link
 * electsim.core.api.Reporter}. {@code docs/extending.md} walks through an example.
 *
 * <p>All times are nanoseconds, which {@link electsim.core.model.Time} converts. To keep trials
 * repeatable, use no clock or randomness but the context's, keep no mutable state outside the
 * nodes, and do not iterate over a collection with no fixed order, such as {@code Set.of}.
 */
@NullMarked
package electsim.core.api;

import org.jspecify.annotations.NullMarked;
