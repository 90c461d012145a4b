/**
 * The workbench in the browser. The page holds all that the user has done, as a scenario's text;
 * the server checks, edits, runs and replays whatever text it is sent, with the commands' own code.
 */
@NullMarked
package electsim.workbench;

import org.jspecify.annotations.NullMarked;
