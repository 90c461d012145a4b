package electsim.experiments.reproduce;

/**
 * A set-up that was both measured and written as a scenario.
 *
 * @param scenarioName that of a file in {@code scenarios/validation}
 * @param dataName that of a table in {@code scenarios/data}
 */
record RealCluster(String setUp, String scenarioName, String dataName) {
  String scenario() {
    return "validation/" + scenarioName + ".json";
  }

  Measurements measurements() {
    return Measurements.read(dataName + ".csv");
  }
}
