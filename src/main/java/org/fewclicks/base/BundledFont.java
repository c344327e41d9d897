package org.fewclicks.base;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pdfbox.pdmodel.PDDocument;

/** The font of all rendered text. It ships with PDFBox, so output is the same on every machine. */
public final class BundledFont {
    public static final Font REGULAR = loadFont();

    private BundledFont() {}

    private static Font loadFont() {
        try (InputStream file =
                PDDocument.class.getResourceAsStream("/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf")) {
            // The JDK loads no font at all on a machine that has none installed, unless it is given a configuration.
            Path configuration = Files.createTempFile("fewclicks-fonts", ".properties");
            configuration.toFile().deleteOnExit();
            Files.writeString(configuration, "version=1\nsequence.allfonts=default\n");
            System.setProperty("sun.awt.fontconfig", configuration.toString());
            return Font.createFont(Font.TRUETYPE_FONT, file);
        } catch (IOException | FontFormatException exception) {
            throw new IllegalStateException("cannot load the bundled font", exception);
        }
    }
}
