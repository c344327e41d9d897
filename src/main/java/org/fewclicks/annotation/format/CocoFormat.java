package org.fewclicks.annotation.format;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.VideoMetadataProvider;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** COCO's JSON (Lin et al., ECCV 2014): annotation files, with the video extensions of TAO and CocoVID, and results. */
final class CocoFormat implements AnnotationWriter, BenchmarkFormat {
    private static final Set<String> DISTINCTIVE_KEYS = Set.of("images", "categories", "image_id");

    @Override
    public String getName() {
        return "coco";
    }

    @Override
    public List<String> getExtensions() {
        return List.of("json");
    }

    /** Whether the root object, or the first element of the root array, has one of {@link #DISTINCTIVE_KEYS}. */
    @Override
    public boolean matchesContent(Path file) {
        try (JsonParser parser = CocoDocument.JSON.createParser(file)) {
            JsonToken token = parser.nextToken();
            if ((token == JsonToken.START_ARRAY ? parser.nextToken() : token) != JsonToken.START_OBJECT) {
                return false;
            }
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                if (DISTINCTIVE_KEYS.contains(parser.currentName())) {
                    return true;
                }
                parser.nextToken();
                parser.skipChildren();
            }
            return false;
        } catch (JacksonException _) {
            return false;
        }
    }

    @Override
    public AnnotationSet read(Path file, VideoMetadataProvider provider) {
        return new CocoReader(file, CocoDocument.read(file), provider).readAnnotations();
    }

    @Override
    public AnnotationSet readTruth(Path file, VideoMetadataProvider provider) {
        return new CocoReader(file, CocoDocument.read(file), provider).readTruth();
    }

    @Override
    public AnnotationSet readIgnoredRegions(Path file, VideoMetadataProvider provider) {
        return new CocoReader(file, CocoDocument.read(file), provider).readCrowds();
    }

    @Override
    public AnnotationSet readDetections(Path file, TruthReference truth, VideoMetadataProvider provider) {
        CocoDocument document = CocoDocument.read(file);
        if (document.images() == null && truth.hasFormat(this)) {
            CocoDocument index = CocoDocument.read(truth.file());
            document =
                    new CocoDocument(index.videos(), index.images(), index.categories(), null, document.annotations());
        }
        return new CocoReader(file, document, provider).readAnnotations();
    }

    @Override
    public Set<Capability> getCapabilities() {
        return EnumSet.of(
                Capability.BOXES,
                Capability.DETECTIONS,
                Capability.SCORES,
                Capability.BOX_SOURCES,
                Capability.EXTENTS,
                Capability.TRACKS,
                Capability.TRACK_IDS,
                Capability.UNUSED_CLASSES);
    }

    @Override
    public void write(Path file, AnnotationSet annotations, VideoMetadataProvider provider, WarningCollector warnings) {
        CocoWriter.write(file, annotations, provider, warnings);
    }
}
