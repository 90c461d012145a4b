package electsim.reports.chart;

import electsim.scenarios.input.BadInput;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The size of a figure as a user gave it, such as "800x500" or "85mm".
 *
 * @param width in CSS pixels
 * @param height likewise, or {@link Layout#AS_NEEDED}
 * @param unit the one in which to speak of it
 */
public record Size(double width, double height, String unit) {
  private static final String PIXELS = "px";
  private static final int LARGEST = 10_000;
  private static final Map<String, Double> PER_INCH =
      Map.of(PIXELS, Layout.PIXELS_PER_INCH, "pt", 72.0, "mm", 25.4, "cm", 2.54, "in", 1.0);
  private static final String LENGTH = "\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(px|pt|mm|cm|in)?\\s*";
  private static final Pattern FORM = Pattern.compile(LENGTH + "(?:[x×]" + LENGTH + ")?");

  /** Reads a width, and perhaps a height. One unit serves for both. */
  public static Size parse(String flag, String text) {
    Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new BadInput(
          flag
              + " must be a width, or a width and a height, in px, pt, mm, cm or in, such as 800x500"
              + " or 85mm, not \""
              + text
              + "\"");
    }
    String unit = Objects.toString(parts.group(2), Objects.toString(parts.group(4), PIXELS));
    double width = Double.parseDouble(parts.group(1)) * pixelsIn(unit);
    double height =
        parts.group(3) == null
            ? Layout.AS_NEEDED
            : Double.parseDouble(parts.group(3)) * pixelsIn(Objects.toString(parts.group(4), unit));
    Size size = new Size(width, height, unit);
    if (width < Layout.NARROWEST || Math.max(width, height) > LARGEST) {
      throw new BadInput(
          "%s: a chart is at least %s wide, and at most %s wide or high"
              .formatted(flag, size.spell(Layout.NARROWEST), size.spell(LARGEST)));
    }
    return size;
  }

  /** Whether it is a size on paper. */
  public boolean isLength() {
    return !unit.equals(PIXELS);
  }

  /** So many pixels in this size's unit, rounded up: "63.5mm". */
  public String spell(double pixels) {
    BigDecimal amount = BigDecimal.valueOf(pixels / pixelsIn(unit) - 1e-9);
    return amount.setScale(1, RoundingMode.CEILING).stripTrailingZeros().toPlainString() + unit;
  }

  private static double pixelsIn(String unit) {
    return Layout.PIXELS_PER_INCH / Objects.requireNonNull(PER_INCH.get(unit));
  }
}
