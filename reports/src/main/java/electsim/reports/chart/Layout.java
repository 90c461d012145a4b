package electsim.reports.chart;

/**
 * The size of a drawing, and which of the chart's texts it has. Sizes are in CSS pixels, of which
 * an inch has 96, so text is 8 to 10 points high at any size.
 *
 * @param height {@link #AS_NEEDED} lets the chart choose
 */
public record Layout(double width, double height, boolean title, boolean note) {
  public static final double AS_NEEDED = 0;
  public static final double PIXELS_PER_INCH = 96;

  /** Less leaves no room for a plot between its labels. */
  public static final int NARROWEST = 240;

  /** That of a report's charts, and of their files. */
  public static final Layout PAGE = new Layout(600, AS_NEEDED, true, true);

  public static final Layout PHONE = new Layout(360, AS_NEEDED, true, true);
}
