/**
 * The experiments that Zhou and Cao (2023) leave out: which of their five claims hold, under which
 * conditions, and which technique earns the gain. {@link
 * electsim.experiments.paper.PaperExperiment} puts the parts together.
 */
@NullMarked
package electsim.experiments.paper;

import org.jspecify.annotations.NullMarked;
