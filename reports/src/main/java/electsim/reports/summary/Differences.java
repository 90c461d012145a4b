package electsim.reports.summary;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Column;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Summary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The keys in which the scenarios of several runs differ. */
final class Differences {
  private static final int MOST = 40;

  private Differences() {}

  static Block between(Map<String, Summary> runs) {
    List<Map<String, String>> settings = runs.values().stream().map(Differences::flatten).toList();
    List<String> paths =
        settings.stream()
            .flatMap(own -> own.keySet().stream())
            .distinct()
            .filter(path -> settings.stream().map(own -> own.get(path)).distinct().count() > 1)
            .toList();
    if (paths.isEmpty()) {
      return new Paragraph("Nothing: the scenarios and the versions are the same.");
    }
    List<Column> columns = new ArrayList<>(List.of(Column.text("key")));
    runs.keySet().forEach(name -> columns.add(Column.text(name)));
    Table table = new Table(columns);
    for (String path : paths.subList(0, Math.min(MOST, paths.size()))) {
      List<String> row = new ArrayList<>(List.of(path));
      settings.forEach(own -> row.add(own.getOrDefault(path, Format.NONE)));
      table.addRow(row.toArray(String[]::new));
    }
    if (paths.size() > MOST) {
      table.addGroup("and " + Format.count(paths.size() - MOST, "more key"));
    }
    return new Tabular(table);
  }

  private static Map<String, String> flatten(Summary summary) {
    Map<String, String> values = new LinkedHashMap<>();
    values.put("version of electsim", summary.version());
    summary.scenario().properties().forEach(key -> flatten(key.getKey(), key.getValue(), values));
    return values;
  }

  private static void flatten(String path, JsonNode json, Map<String, String> values) {
    json.properties().forEach(key -> flatten(path + "." + key.getKey(), key.getValue(), values));
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      // Algorithms are matched by label, wherever they stand in the list.
      String step = json.get(i).path("label").asText();
      flatten(
          path + "." + (path.equals("algorithms") && !step.isEmpty() ? step : i),
          json.get(i),
          values);
    }
    if (json.isValueNode()) {
      values.put(path, Json.plain(json));
    }
  }
}
