/**
 * Runs shipped scenarios and sets their results beside published or measured ones. A new experiment
 * is one {@link electsim.experiments.reproduce.Experiment} and one line in {@link
 * electsim.experiments.reproduce.Validations}.
 */
@NullMarked
package electsim.experiments.reproduce;

import org.jspecify.annotations.NullMarked;
