package electsim.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Stroke;
import java.util.Locale;

/**
 * How a series is drawn.
 *
 * @param dash 0 for a solid line; 1 is dashed, 2 dotted, 3 both
 */
public record Pen(Color color, int dash, Marker marker) {
  /** For keys that explain a style, whatever the colour. */
  public static final Pen NEUTRAL = solid(new Color(0x5A6472));

  /** How many patterns there are, the solid one included. */
  public static final int DASHES = 4;

  private static final float WIDTH = 2;
  private static final float[][] PATTERNS = {{6, 3}, {2, 2}, {9, 3, 2, 3}};

  public static Pen solid(Color color) {
    return new Pen(color, 0, Marker.PLAIN);
  }

  public Pen dashed(int pattern) {
    return new Pen(color, pattern % DASHES, marker);
  }

  /** Mixes in the share {@code amount} of white or, if it is negative, of black. */
  public Pen tinted(double amount) {
    return new Pen(
        new Color(
            mix(color.getRed(), amount),
            mix(color.getGreen(), amount),
            mix(color.getBlue(), amount)),
        dash,
        marker);
  }

  /** One of {@code count} pens of this colour, told apart by lightness, dashes and marker. */
  public Pen oneOf(int index, int count) {
    double reach = Math.min(0.5, 0.15 * (count - 1));
    return count == 1
        ? this
        : new Pen(
            tinted(reach * (2.0 * index / (count - 1) - 1)).color,
            index % DASHES,
            Marker.nth(index));
  }

  /** The colour as CSS spells it. */
  public String hex() {
    return String.format(Locale.ROOT, "#%06x", color.getRGB() & 0xFFFFFF);
  }

  Stroke stroke() {
    return new BasicStroke(
        WIDTH,
        BasicStroke.CAP_BUTT,
        BasicStroke.JOIN_ROUND,
        1,
        dash == 0 ? null : PATTERNS[dash - 1],
        0);
  }

  private static int mix(int channel, double amount) {
    return (int) Math.round(channel + amount * (amount > 0 ? 255 - channel : channel));
  }
}
