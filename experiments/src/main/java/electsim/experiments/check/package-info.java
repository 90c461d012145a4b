/** Searches random fault schedules for a failure of safety or liveness, and shrinks it. */
@NullMarked
package electsim.experiments.check;

import org.jspecify.annotations.NullMarked;
