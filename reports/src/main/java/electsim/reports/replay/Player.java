package electsim.reports.replay;

import electsim.reports.html.Page;
import electsim.reports.html.Templates;
import java.util.ArrayList;
import java.util.List;

/**
 * The part of a page that plays replays, one at a time.
 *
 * @param note plain text under the picker, such as what was left out; may be empty
 */
public record Player(List<Replay> replays, String note) {
  private static final String D3 = "/META-INF/resources/webjars/d3/7.9.0/";
  private static final List<String> SCRIPTS =
      List.of(
          "format",
          "captions",
          "recording",
          "arrows",
          "strips",
          "timeline",
          "cluster",
          "journal",
          "clock",
          "player");

  private record Markup(String note, List<Entry> entries, boolean several) {}

  private record Entry(String id, Replay replay) {}

  private record Standalone(String title, String markup) {}

  /** A page that holds nothing else. */
  public static String page(String title, List<Replay> replays) {
    Player player = new Player(replays, "");
    Standalone model = new Standalone(title, player.markup());
    String body = Templates.render(Player.class, "standalone", model);
    return new Page(title + ": replay", body, player.styles(), player.scripts()).html();
  }

  public String markup() {
    List<Entry> entries = new ArrayList<>();
    replays.forEach(each -> entries.add(new Entry(id(entries.size()), each)));
    return Templates.render(Player.class, "player", new Markup(note, entries, entries.size() > 1));
  }

  /** That of the element to which a link goes in order to open a replay. */
  static String id(int index) {
    return "replay-" + (index + 1);
  }

  public List<String> styles() {
    return List.of(resource("player.css"));
  }

  public List<String> scripts() {
    List<String> scripts = new ArrayList<>();
    // d3's licence asks that every copy carry it.
    scripts.add("/*\n" + resource(D3 + "LICENSE") + "*/\n" + resource(D3 + "dist/d3.min.js"));
    SCRIPTS.forEach(name -> scripts.add(resource(name + ".js")));
    return scripts;
  }

  private static String resource(String name) {
    return Templates.resource(Player.class, name);
  }
}
