package electsim.importer.measured;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Trees;
import electsim.importer.wrapping.Wrapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads mtr's report, as text, CSV or JSON. Only the last hop counts, since the routers on the way
 * answer when they please.
 */
public final class Mtr {
  private static final String LOSS = "Loss%";
  private static final Pattern SIGN = Pattern.compile("Loss%[\\s\",:\\d.]++(Snt|Drop|Rcv|Last)");
  private static final Pattern HOP = Pattern.compile("\\h*+\\d{1,3}+\\..*|MTR\\..*");

  private Mtr() {}

  public static boolean isIn(GivenFile file) {
    return SIGN.matcher(file.text()).find();
  }

  /** The last hop of each report in the file. */
  public static List<Ping> read(GivenFile file) {
    List<Map<String, String>> hops =
        Wrapping.of(file) == Wrapping.JSON ? ofJson(file) : ofText(file);
    if (hops.isEmpty()) {
      throw file.bad(
          "seems to be a report of mtr, but has no hops; give the output of mtr -r -c 100 HOST");
    }
    return hops.stream().map(hop -> ping(file, hop)).toList();
  }

  private static List<Map<String, String>> ofJson(GivenFile file) {
    List<Map<String, String>> lastHops = new ArrayList<>();
    for (JsonNode report : Trees.json(file)) {
      JsonNode hubs = report.at("/report/hubs");
      Map<String, String> hop = new HashMap<>();
      hubs.path(hubs.size() - 1)
          .properties()
          .forEach(each -> hop.put(each.getKey(), each.getValue().asText()));
      lastHops.add(hop);
    }
    return lastHops;
  }

  private static List<Map<String, String>> ofText(GivenFile file) {
    List<Map<String, String>> lastHops = new ArrayList<>();
    List<String> headings = List.of();
    for (String line : file.text().lines().toList()) {
      List<String> cells = cells(line);
      if (cells.contains(LOSS)) {
        headings = cells.subList(cells.indexOf(LOSS), cells.size());
        lastHops.add(new HashMap<>());
      } else if (!lastHops.isEmpty()
          && HOP.matcher(line).matches()
          && !line.matches("\\h*+\\d++\\.\\d.*")) {
        // From the right, since a host takes up one word or several.
        Map<String, String> hop = new HashMap<>();
        for (int i = 1; i <= Math.min(headings.size(), cells.size()); i++) {
          hop.put(headings.get(headings.size() - i), cells.get(cells.size() - i));
        }
        lastHops.set(lastHops.size() - 1, hop);
      }
    }
    return lastHops;
  }

  private static List<String> cells(String line) {
    String separator = line.matches("(?i)mtr[._].*,.*") ? "," : "\\s++";
    return Arrays.stream(line.split(separator, 0)).filter(cell -> !cell.isBlank()).toList();
  }

  private static Ping ping(GivenFile file, Map<String, String> hop) {
    double lost = number(file, hop, LOSS) / 100;
    if (lost >= 1) {
      throw file.bad(
          "the last hop of mtr's report never answered, so it shows no latency; try ping, or mtr --tcp");
    }
    long sent = Math.round(number(file, hop, "Snt"));
    List<Double> summary =
        Stream.of("Best", "Avg", "Wrst", "StDev")
            .filter(column -> !column.equals("StDev") || hop.containsKey(column))
            .map(column -> number(file, hop, column))
            .toList();
    return Ping.ofSummary(file, summary, sent, Math.round((double) sent * (1 - lost)));
  }

  private static double number(GivenFile file, Map<String, String> hop, String column) {
    String cell = hop.getOrDefault(column, "").replace(',', '.');
    // Only the loss has a percent sign, so columns that have slipped are noticed.
    if (!cell.matches("\\d{1,9}(\\.\\d{0,20})?" + (column.equals(LOSS) ? "%?" : ""))) {
      throw file.bad(
          "the last hop of mtr's report has no "
              + column
              + "; give the output of mtr -r -c 100 HOST");
    }
    return Double.parseDouble(cell.replace("%", ""));
  }
}
