package electsim.reports.table;

import java.util.Locale;

/** How much attention a cell or a sentence needs. The words carry the meaning without it. */
public enum Tone {
  PLAIN,
  GOOD,
  BAD;

  public static Tone of(boolean good) {
    return good ? GOOD : BAD;
  }

  /** Its class in the stylesheet. */
  public String css() {
    return name().toLowerCase(Locale.ROOT);
  }
}
