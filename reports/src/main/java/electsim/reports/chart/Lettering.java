package electsim.reports.chart;

import electsim.reports.table.Format;
import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.ui.TextAnchor;

/** The fonts and inks of all charts, and the fitting of text into the room that it has. */
final class Lettering {
  static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 14);
  static final Font BODY = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 11);
  static final double LINE_HEIGHT = 14;

  static final Color INK = new Color(0x1C2430);
  static final Color MUTED = new Color(0x5A6472);
  static final Color GRID = new Color(0xE4E7EB);

  private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);

  private Lettering() {}

  static double width(String text, Font font) {
    return font.getStringBounds(text, METRICS).getWidth();
  }

  /** Fonts as wide as the one that text is measured in here, so that an SVG keeps its layout. */
  static String cssFamily() {
    boolean wide = width("n", BODY) > 0.6 * BODY.getSize();
    return (wide ? "'DejaVu Sans', Verdana" : "Arial, Helvetica") + ", sans-serif";
  }

  /** Cuts from the middle, because labels that begin alike usually differ at the end. */
  static String shorten(String text, Font font, double room) {
    String fitted = Format.printable(text);
    int[] letters = fitted.codePoints().toArray();
    // No letter is narrower than two pixels, which bounds the work on a huge label.
    for (int kept = Math.min(letters.length, (int) room / 2) - 1;
        kept > 0 && width(fitted, font) > room;
        kept--) {
      int tail = kept / 2;
      fitted =
          new String(letters, 0, kept - tail)
              + "…"
              + new String(letters, letters.length - tail, tail);
    }
    return fitted;
  }

  static XYTextAnnotation at(
      double x, double y, String text, Font font, Color color, TextAnchor anchor) {
    XYTextAnnotation annotation = new XYTextAnnotation(text, x, y);
    annotation.setFont(font);
    annotation.setPaint(color);
    annotation.setTextAnchor(anchor);
    return annotation;
  }
}
