package org.fewclicks.dataset;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.apache.commons.io.FilenameUtils;
import org.fewclicks.cache.Cache;
import org.fewclicks.geometry.Size;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoWriter;

/** A small data directory that a test writes. */
public record RenderedDatasetFixture(Path root, Cache cache) {
    public static final Size SIZE = new Size(32, 24);

    public static RenderedDatasetFixture create(Path temporary) {
        return new RenderedDatasetFixture(temporary.resolve("My Data"), new Cache(temporary.resolve("cache")));
    }

    public Dataset open() {
        return Datasets.open(Optional.of(root), DataSettings.DEFAULT, cache);
    }

    public Path resolveFile(String name) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return file;
    }

    public void writeText(String name, String text) throws IOException {
        Files.writeString(resolveFile(name), text);
    }

    public void writeVideo(String name, int frames) throws IOException {
        VideoWriter.write(resolveFile(name), SIZE, 25, sink -> {
            for (int i = 0; i < frames; i++) {
                sink.accept(new Frame(SIZE, new byte[3 * SIZE.area()]));
            }
        });
    }

    public void writeFrames(String directory, String... names) throws IOException {
        for (String name : names) {
            writeImage(
                    directory + "/" + name + ".jpg",
                    new BufferedImage(SIZE.width(), SIZE.height(), BufferedImage.TYPE_3BYTE_BGR));
        }
    }

    public void writeImage(String name, BufferedImage image) throws IOException {
        ImageIO.write(image, FilenameUtils.getExtension(name), resolveFile(name).toFile());
    }
}
