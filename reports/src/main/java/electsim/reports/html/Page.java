package electsim.reports.html;

import java.util.List;

/**
 * The layout and stylesheet that all pages share. Its content security policy forbids fetching.
 *
 * @param title plain text
 * @param body markup made by {@link Templates}
 * @param styles the text of further stylesheets
 * @param scripts the text of scripts, run in order once the body is parsed
 */
public record Page(String title, String body, List<String> styles, List<String> scripts) {

  private record Layout(Page page, String sharedStyle) {}

  public String html() {
    return Templates.render(Page.class, "page", new Layout(this, sharedStyle()));
  }

  static String sharedStyle() {
    return Templates.resource(Page.class, "page.css");
  }
}
