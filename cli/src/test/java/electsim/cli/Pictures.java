package electsim.cli;

import com.github.weisj.jsvg.SVGDocument;
import com.github.weisj.jsvg.parser.SVGLoader;
import java.awt.Graphics2D;
import java.awt.Image;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;

/** Compares what two renderers made of one chart. */
final class Pictures {
  /** Renderers differ by less than this, and two charts by more. */
  static final double ALIKE = 0.2;

  private static final int COLUMNS = 60;

  private Pictures() {}

  /** Renders an SVG with a library that is neither a browser nor the one that wrote it. */
  static BufferedImage render(Path svg) throws IOException {
    SVGDocument document = new SVGLoader().load(svg.toUri().toURL());
    BufferedImage image =
        new BufferedImage(
            (int) document.size().width, (int) document.size().height, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    document.render(null, graphics);
    graphics.dispose();
    return image;
  }

  /** How much ink is out of place on a coarse grid, as a share of that in {@code expected}. */
  static double difference(BufferedImage actual, BufferedImage expected) {
    int rows = COLUMNS * expected.getHeight() / expected.getWidth();
    int[] one = coarse(actual, rows);
    int[] other = coarse(expected, rows);
    long misplaced = 0;
    long ink = 0;
    for (int i = 0; i < one.length; i++) {
      misplaced += Math.abs(one[i] - other[i]);
      ink += 255 - other[i];
    }
    return (double) misplaced / ink;
  }

  private static int[] coarse(BufferedImage image, int rows) {
    BufferedImage small = new BufferedImage(COLUMNS, rows, BufferedImage.TYPE_INT_RGB);
    small
        .createGraphics()
        .drawImage(image.getScaledInstance(COLUMNS, rows, Image.SCALE_AREA_AVERAGING), 0, 0, null);
    return small.getRaster().getPixels(0, 0, COLUMNS, rows, (int[]) null);
  }
}
