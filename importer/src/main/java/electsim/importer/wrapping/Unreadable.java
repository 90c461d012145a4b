package electsim.importer.wrapping;

import java.util.regex.Pattern;

/**
 * A file that is not, or not yet, what a server reads. Whoever knows which system it seems to be of
 * adds the way on.
 */
public final class Unreadable extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String text;

  public Unreadable(GivenFile file, String problem) {
    super(file.name() + ": " + problem);
    this.text = file.text();
  }

  static Unreadable template(GivenFile file) {
    return new Unreadable(
        file,
        "is a template with unfilled placeholders"
            + Placeholders.firstIn(file.withoutComments()).map(", such as "::concat).orElse("")
            + ", and import does not fill those in; give the file as it is on the server");
  }

  /** A parser's own message quotes the file, passwords and all, so only its place is kept. */
  static Unreadable invalid(GivenFile file, Wrapping wrapping, long line, String advice) {
    if (Pattern.compile("\\{\\{|\\$\\{|<%").matcher(file.withoutComments()).find()) {
      return template(file);
    }
    String near = line > 0 ? " near line " + line : "";
    return new Unreadable(
        file, "seems to be %s, but is not valid%s; %s".formatted(wrapping.words(), near, advice));
  }

  /** The file's text, to search and never to show. */
  public String text() {
    return text;
  }
}
