/**
 * Finds the settings with the fastest failover whose needless elections stay within a budget.
 *
 * <p>{@link electsim.experiments.tune.Tuner} is the entry. It sorts a scenario into {@code
 * Problem}s, each of which gets a {@code Search} on estimated rates and then an {@code Advisor}
 * that confirms the winner.
 */
@NullMarked
package electsim.experiments.tune;

import org.jspecify.annotations.NullMarked;
