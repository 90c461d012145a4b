/** What takes many scenarios. This package lists the experiments that {@code reproduce} runs. */
@NullMarked
package electsim.experiments;

import org.jspecify.annotations.NullMarked;
