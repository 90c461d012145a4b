package electsim.workbench;

import electsim.reports.html.Report;
import electsim.reports.html.Templates;
import electsim.reports.replay.Player;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The page and all that it loads. Nothing else is served, so no request names a file. */
final class Assets {
  private static final String SCRIPT = "text/javascript";
  private static final List<String> MODULES =
      List.of(
          "main", "server", "session", "dom", "fields", "form", "editor", "start", "compare",
          "play", "tools");

  record Asset(String type, String text) {}

  private Assets() {}

  static Map<String, Asset> all() {
    Player player = new Player(List.of(), "");
    String page = Templates.render(Assets.class, "index", Map.of("player", player.markup()));
    Map<String, Asset> assets = new HashMap<>();
    assets.put("", new Asset("text/html", page));
    assets.put("report.css", joined("text/css", Report.styles(), player.styles()));
    assets.put("report.js", joined(SCRIPT, Report.scripts(), player.scripts()));
    assets.put("workbench.css", own("text/css", "workbench.css"));
    MODULES.forEach(name -> assets.put(name + ".js", own(SCRIPT, name + ".js")));
    return assets;
  }

  private static Asset own(String type, String name) {
    return new Asset(type, Templates.resource(Assets.class, name));
  }

  private static Asset joined(String type, List<String> first, List<String> second) {
    return new Asset(
        type, String.join("\n", Stream.concat(first.stream(), second.stream()).toList()));
  }
}
