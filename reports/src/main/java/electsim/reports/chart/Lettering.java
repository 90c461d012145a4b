package electsim.reports.chart;

import electsim.reports.table.Format;
import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A font and an ink. It wraps text to the room that there is, so that no two labels read alike. */
record Lettering(Font font, Color color) {
  static final Color INK = new Color(0x1C2430);
  static final Color MUTED = new Color(0x5A6472);
  static final Color GRID = new Color(0xE4E7EB);

  static final Lettering TITLE = of(Font.BOLD, 14, INK);
  static final Lettering BODY = of(Font.PLAIN, 12, INK);
  static final Lettering HEADING = of(Font.BOLD, 11, INK);
  static final Lettering SMALL = of(Font.PLAIN, 11, INK);
  static final Lettering NOTE = of(Font.PLAIN, 11, MUTED);

  /** Where lines stand in their box. */
  static final double LEFT = 0;

  static final double CENTRE = 0.5;
  static final double RIGHT = 1;

  /** Only beyond so many characters is a text cut, which bounds a chart's size. */
  private static final int LONGEST = 600;

  /**
   * Where a line may end, the best first: between words (but not in a short aside), within a path,
   * anywhere.
   */
  private static final List<Pattern> BREAKS =
      List.of(
          Pattern.compile("(?<= )(?![^(]{0,8}\\))"),
          Pattern.compile("(?<=[,=/_-])|(?<=\\.)(?=\\D)"),
          Pattern.compile("\\b{g}"));

  private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);

  private static Lettering of(int style, int size, Color color) {
    return new Lettering(new Font(Font.SANS_SERIF, style, size), color);
  }

  /** Fonts as wide as the one that text is measured in here, so that an SVG keeps its layout. */
  static String cssFamily() {
    boolean wide = BODY.width("n") > 0.6 * BODY.font.getSize();
    return (wide ? "'DejaVu Sans', Verdana" : "Arial, Helvetica") + ", sans-serif";
  }

  double width(String text) {
    return font.getStringBounds(text, METRICS).getWidth();
  }

  double lineHeight() {
    return font.getSize() + 3;
  }

  /** A text that is known to be short. */
  Box line(String text) {
    return wrap(text, Double.POSITIVE_INFINITY, LEFT);
  }

  /** A text in lines no wider than {@code room}. An empty one has no height. */
  Box wrap(String text, double room, double alignment) {
    List<String> lines = new ArrayList<>();
    fill(lines, bounded(Format.printable(text).strip()), room, 0);
    lines.replaceAll(String::strip);
    lines.removeIf(String::isEmpty);
    double widest = lines.stream().mapToDouble(this::width).max().orElse(0);
    return new Box(
        widest,
        lines.size() * lineHeight(),
        (graphics, x, y) -> {
          graphics.setFont(font);
          graphics.setPaint(color);
          double baseline = y + font.getSize();
          for (String line : lines) {
            double left = x + alignment * (widest - width(line));
            graphics.drawString(line, (float) left, (float) baseline);
            baseline += lineHeight();
          }
        });
  }

  private void fill(List<String> lines, String text, double room, int level) {
    int last = lines.size() - 1;
    if (last >= 0 && width((lines.get(last) + text).strip()) <= room) {
      lines.set(last, lines.get(last) + text);
    } else if (level == BREAKS.size() || width(text.strip()) <= room) {
      lines.add(text);
    } else {
      BREAKS.get(level).splitAsStream(text).forEach(piece -> fill(lines, piece, room, level + 1));
    }
  }

  private static String bounded(String text) {
    int[] letters = text.codePoints().toArray();
    int half = LONGEST / 2;
    return letters.length <= LONGEST
        ? text
        : new String(letters, 0, half) + "…" + new String(letters, letters.length - half, half);
  }
}
