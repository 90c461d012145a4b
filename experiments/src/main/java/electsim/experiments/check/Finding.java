package electsim.experiments.check;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One kind of failure that a check found.
 *
 * @param schedules how many of those run showed it
 * @param faults how many faults are left after shrinking
 * @param file its counterexample's name in the folder of results
 * @param counterexample a scenario of one trial that shows it
 */
public record Finding(
    Failure failure,
    long schedules,
    int faults,
    String explanation,
    String file,
    ObjectNode counterexample) {}
