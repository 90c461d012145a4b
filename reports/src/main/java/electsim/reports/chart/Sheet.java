package electsim.reports.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A chart that has been laid out, and its bytes as a file. */
public final class Sheet {
  private static final String PNG_METADATA = "javax_imageio_png_1.0";
  private static final double METRES_PER_INCH = 0.0254;

  private final Box box;

  Sheet(Box box) {
    this.box = box;
  }

  /** In CSS pixels. */
  public double width() {
    return box.width();
  }

  public double height() {
    return box.height();
  }

  void draw(Graphics2D graphics) {
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    graphics.setPaint(Color.WHITE);
    graphics.fill(new Rectangle2D.Double(0, 0, width() + 1, height() + 1));
    box.paint(graphics, 0, 0);
  }

  /**
   * The file states its resolution, so that a word processor gives it the size that it was drawn
   * at.
   */
  public byte[] png(double dotsPerInch) {
    double density = dotsPerInch / Layout.PIXELS_PER_INCH;
    BufferedImage image =
        new BufferedImage(
            (int) Math.round(density * width()),
            (int) Math.round(density * height()),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(density, density);
    draw(graphics);
    graphics.dispose();
    ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
      metadata.mergeTree(PNG_METADATA, resolution(dotsPerInch));
      writer.setOutput(out);
      writer.write(new IIOImage(image, null, metadata));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }

  private static IIOMetadataNode resolution(double dotsPerInch) {
    String perMetre = Long.toString(Math.round(dotsPerInch / METRES_PER_INCH));
    IIOMetadataNode chunk = new IIOMetadataNode("pHYs");
    chunk.setAttribute("pixelsPerUnitXAxis", perMetre);
    chunk.setAttribute("pixelsPerUnitYAxis", perMetre);
    chunk.setAttribute("unitSpecifier", "meter");
    IIOMetadataNode root = new IIOMetadataNode(PNG_METADATA);
    root.appendChild(chunk);
    return root;
  }

  public String svg() {
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(emptyDocument());
    context.setPrecision(2);
    context.setComment("Drawn by electsim");
    SVGGraphics2D graphics = new SVGGraphics2D(context, /* textAsShapes= */ false);
    draw(graphics);
    Element root = graphics.getRoot();
    root.setAttribute("width", digits(width()));
    root.setAttribute("height", digits(height()));
    root.setAttribute("viewBox", "0 0 " + digits(width()) + " " + digits(height()));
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

  private static String digits(double pixels) {
    return BigDecimal.valueOf(pixels)
        .setScale(2, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }

  private static Document emptyDocument() {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
