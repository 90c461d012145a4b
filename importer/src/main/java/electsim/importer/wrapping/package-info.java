/**
 * Takes settings out of their wrapping, and knows no system. A file of settings becomes a {@link
 * electsim.importer.wrapping.Config}, and the way in which a process is started a {@link
 * electsim.importer.wrapping.Launch}. Scripts and templates are noticed, and never interpreted.
 */
@NullMarked
package electsim.importer.wrapping;

import org.jspecify.annotations.NullMarked;
