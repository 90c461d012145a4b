package electsim.reports.chart;

import electsim.reports.chart.Chart.Sheet;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Turns a chart into the bytes of a file. */
final class Encoders {
  /** Pixels of a PNG for each CSS pixel: 300 dots an inch when printed four inches wide. */
  private static final int DENSITY = 2;

  private Encoders() {}

  static byte[] png(Sheet sheet) {
    BufferedImage image =
        new BufferedImage(
            DENSITY * sheet.width(), DENSITY * sheet.height(), BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    sheet.draw(graphics);
    graphics.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static String svg(Sheet sheet) {
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(emptyDocument());
    context.setPrecision(2);
    context.setComment("Drawn by electsim");
    SVGGraphics2D graphics = new SVGGraphics2D(context, /* textAsShapes= */ false);
    graphics.setSVGCanvasSize(new Dimension(sheet.width(), sheet.height()));
    sheet.draw(graphics);
    Element root = graphics.getRoot();
    root.setAttribute("viewBox", "0 0 " + sheet.width() + " " + sheet.height());
    NodeList groups = root.getElementsByTagName("g");
    for (int i = 0; i < groups.getLength(); i++) {
      ((Element) groups.item(i)).removeAttribute("font-family");
    }
    root.setAttribute("font-family", Lettering.cssFamily());
    StringWriter text = new StringWriter();
    try {
      graphics.stream(root, text, /* useCss= */ false, /* escaped= */ false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // Batik's prologue names a DTD on the web, which XML parsers would try to fetch.
    return text.getBuffer().substring(text.getBuffer().indexOf("<svg"));
  }

  private static Document emptyDocument() {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
