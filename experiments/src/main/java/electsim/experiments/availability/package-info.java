/**
 * Long-run availability under failure rates. All time is divided by which faults are in force, and
 * each {@link electsim.experiments.availability.Coincidence} is sampled apart, however rare it is.
 */
@NullMarked
package electsim.experiments.availability;

import org.jspecify.annotations.NullMarked;
