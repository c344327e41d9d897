package org.fewclicks.detection;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.fewclicks.actors.ActorDetector;
import org.fewclicks.actors.SegmentationActorDetector;
import org.fewclicks.actors.TokenActorDetector;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cache.BinaryReader;
import org.fewclicks.cache.BinaryWriter;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.features.FisherEncoder;
import org.fewclicks.learn.LinearModel;
import org.fewclicks.learn.OneVsRestModel;
import org.fewclicks.nn.ActorHead;
import org.fewclicks.nn.SegmentationModel;
import org.fewclicks.nn.pretrained.Backbone;
import org.fewclicks.temporal.ExtentModel;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads and writes a detector as a zip archive of {@code model.json} (settings, labels, provenance) and
 * {@code weights.bin}. Both contain only data, so loading runs no code. Format 2 is written, and format 1 is migrated
 * when it is read. Features that are incompatible with stored weights need a new format.
 */
public final class ModelFile {

    private static final String HEADER_ENTRY = "model.json";
    private static final String WEIGHTS_ENTRY = "weights.bin";
    private static final int MAX_HEADER_BYTES = 16 << 20;

    /** Enough for over 2,000 classes at the default settings. */
    private static final int MAX_WEIGHTS_BYTES = 1 << 30;

    /** A constant, so that equal models give equal files. */
    private static final LocalDateTime ENTRY_TIMESTAMP = LocalDateTime.of(2000, 1, 1, 0, 0);

    private static final JsonMapper JSON = JsonMapper.builder()
            .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .build();

    /**
     * The content of {@code weights.bin} in format 1. In format 2, the weights of each class's {@link ExtentModel} follow.
     *
     * @param networkParameters empty for a model that needs person boxes
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Weights(
            FisherEncoder encoder,
            LinearModel actionnessModel,
            List<LinearModel> classModels,
            float[] trackScoreQuantiles,
            float[] networkParameters) {
        static final Codec<Weights> CODEC = new Codec<>(
                (out, weights) -> out.put(FisherEncoder.CODEC, weights.encoder)
                        .put(LinearModel.CODEC, weights.actionnessModel)
                        .put(LinearModel.CODEC.toListCodec(), weights.classModels)
                        .putFloats(weights.trackScoreQuantiles)
                        .putFloats(weights.networkParameters),
                in -> new Weights(
                        in.get(FisherEncoder.CODEC),
                        in.get(LinearModel.CODEC),
                        in.get(LinearModel.CODEC.toListCodec()),
                        in.getFloats(),
                        in.getFloats()));
    }

    private record WeightsV2(Weights common, List<float[]> extentWeights) {
        static final Codec<WeightsV2> CODEC = new Codec<>(
                (out, weights) ->
                        out.put(Weights.CODEC, weights.common).putList(weights.extentWeights, BinaryWriter::putFloats),
                in -> new WeightsV2(in.get(Weights.CODEC), in.getList(BinaryReader::getFloats)));

        static WeightsV2 migrate(Weights weights) {
            return new WeightsV2(weights, Collections.nCopies(weights.classModels.size(), new float[0]));
        }
    }

    private ModelFile() {}

    /** Writes {@code file} atomically. */
    public static void write(Path file, ActionDetector detector, ModelProvenance provenance) {

        ActionClassifier classifier = detector.getClassifier();
        Weights weights = new Weights(
                detector.getEncoder(),
                classifier.actionnessModel(),
                classifier.classModels().actions().stream()
                        .map(OneVsRestModel.ClassModel::classifier)
                        .toList(),
                classifier.calibrator().quantiles(),
                detector.getLearnedActorDetector().map(ModelFile::getParameters).orElse(new float[0]));
        AtomicFiles.write(file, temporaryFile -> {
            try (ZipOutputStream zip =
                    new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(temporaryFile)))) {
                writeEntry(
                        zip,
                        HEADER_ENTRY,
                        JSON.writerWithDefaultPrettyPrinter()
                                .writeValueAsBytes(ModelHeaderV2.of(detector, provenance)));
                writeEntry(
                        zip,
                        WEIGHTS_ENTRY,
                        WeightsV2.CODEC.encode(new WeightsV2(
                                weights,
                                detector.getProfiles().stream()
                                        .map(profile -> profile.extentModel().weights())
                                        .toList())));
            }
        });
    }

    /** Calls {@code backboneLoader} only for a model with pretrained networks. */
    public static ActionDetector read(Path file, Supplier<Backbone> backboneLoader) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(file, "there is no such model file");
        }
        JsonNode tree = parseArchive(file, zip -> JSON.readTree(readEntry(zip, HEADER_ENTRY, MAX_HEADER_BYTES)));
        int format = tree.path("format").asInt(0);
        if (format > ModelHeaderV2.FORMAT) {
            throw new BadInputException(
                    file, "was written by a later fewclicks, in format " + format + "; upgrade to read it");
        }
        boolean isCurrent = format == ModelHeaderV2.FORMAT;
        ModelHeaderV2 header = parseArchive(
                file,
                _ -> isCurrent
                        ? JSON.treeToValue(tree, ModelHeaderV2.class)
                        : ModelHeaderV2.migrate(JSON.treeToValue(tree, ModelHeaderV1.class)));
        header.findPretrainedMismatch().ifPresent(mismatch -> {
            throw new BadInputException(file, mismatch);
        });
        Optional<Backbone> backbone =
                header.pretrained().isEmpty() ? Optional.empty() : Optional.of(backboneLoader.get());
        return parseArchive(file, zip -> {
            readEntry(zip, HEADER_ENTRY, MAX_HEADER_BYTES);
            byte[] bytes = readEntry(zip, WEIGHTS_ENTRY, MAX_WEIGHTS_BYTES);
            WeightsV2 weights =
                    isCurrent ? WeightsV2.CODEC.decode(bytes) : WeightsV2.migrate(Weights.CODEC.decode(bytes));
            return createDetector(
                    header,
                    weights.common,
                    createProfiles(header, weights.extentWeights, backbone),
                    backbone,
                    computeSharedKey(weights.common));
        });
    }

    /** The provenance in a file that {@link #read} accepts. */
    public static ModelProvenance readProvenance(Path file) {
        return parseArchive(
                file,
                zip -> JSON.treeToValue(
                        JSON.readTree(readEntry(zip, HEADER_ENTRY, MAX_HEADER_BYTES))
                                .path("provenance"),
                        ModelProvenance.class));
    }

    private static List<ClassProfile> createProfiles(
            ModelHeaderV2 header, List<float[]> extentWeights, Optional<Backbone> backbone) throws IOException {
        checkCount("class classifiers", extentWeights.size(), header.labels().size());
        checkCount("class profiles", extentWeights.size(), header.classes().size());
        int weightCount = new MomentExtractor(header.toSettings(), backbone).countWeights();
        List<ClassProfile> profiles = new ArrayList<>();
        for (int i = 0; i < extentWeights.size(); i++) {
            ModelHeaderV2.ClassSection section = header.classes().get(i);
            checkCount(
                    "extent weights for class " + i,
                    extentWeights.get(i).length,
                    section.extentRule().usesResponse() ? weightCount : 0);
            profiles.add(new ClassProfile(
                    new ExtentModel(section.extentRule(), extentWeights.get(i)),
                    section.boxCorrection(),
                    section.calibration()));
        }
        return profiles;
    }

    /** Reports any exception of {@code parser} as damage to {@code file}. */
    private static <T> T parseArchive(Path file, IOFunction<ZipInputStream, T> parser) {
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            return parser.apply(zip);
        } catch (IOException | RuntimeException exception) {
            String detail = Objects.toString(exception.getMessage(), "")
                    .lines()
                    .findFirst()
                    .orElse("invalid data");
            throw new BadInputException(file, "is damaged, or is not a model that 'fewclicks train' wrote: " + detail)
                    .withCause(exception);
        }
    }

    private static ActionDetector createDetector(
            ModelHeaderV2 header,
            Weights weights,
            List<ClassProfile> profiles,
            Optional<Backbone> backbone,
            CacheKey key)
            throws IOException {
        DetectorSettings settings = header.toSettings();
        CompositeFeatureExtractor featureExtractor =
                CompositeFeatureExtractor.of(settings, weights.encoder, key, backbone);
        boolean usesHead = backbone.isPresent() && settings.isEnabled(Ablation.ACTOR_HEAD);
        SegmentationModel untrained = SegmentationActorDetector.createUntrainedModel(0);
        checkCount(
                "class classifiers", weights.classModels.size(), header.labels().size());
        checkCount(
                "network parameters",
                weights.networkParameters.length,
                header.needsPersons() ? 0 : usesHead ? ActorHead.PARAMETER_COUNT : untrained.parameters().length);
        int dimension = featureExtractor.getPaddedDimension();
        checkCount("actionness weights", weights.actionnessModel.weights().length, dimension);
        List<OneVsRestModel.ClassModel> classModels = new ArrayList<>();
        for (int i = 0; i < header.labels().size(); i++) {
            checkCount("weights for class " + i, weights.classModels.get(i).weights().length, dimension);
            classModels.add(new OneVsRestModel.ClassModel(header.labels().get(i), weights.classModels.get(i)));
        }
        return new ActionDetector(
                settings,
                header.needsPersons()
                        ? Optional.empty()
                        : Optional.of(
                                usesHead
                                        ? new TokenActorDetector(
                                                backbone.orElseThrow(), new ActorHead(key, weights.networkParameters))
                                        : new SegmentationActorDetector(new SegmentationModel(
                                                key, untrained.channels(), weights.networkParameters))),
                weights.encoder,
                backbone,
                featureExtractor,
                new ActionClassifier(
                        weights.actionnessModel,
                        new OneVsRestModel(classModels),
                        header.otherActivityOdds(),
                        new TrackScoreCalibrator(weights.trackScoreQuantiles)),
                profiles);
    }

    /** The hash of the weights that retraining keeps, so that the files of retrained models share cached features. */
    private static CacheKey computeSharedKey(Weights weights) {
        return CacheKey.of(
                Arrays.toString(FisherEncoder.CODEC.encode(weights.encoder)),
                Arrays.toString(weights.networkParameters));
    }

    private static float[] getParameters(ActorDetector actorDetector) {
        return switch (actorDetector) {
            case SegmentationActorDetector(SegmentationModel model) -> model.parameters();
            case TokenActorDetector detector -> detector.head().parameters();
            default -> throw new IllegalArgumentException("a model file cannot store " + actorDetector.getClass());
        };
    }

    private static void checkCount(String description, int actual, int expected) throws IOException {
        if (actual != expected) {
            throw new IOException(WEIGHTS_ENTRY + " has " + actual + " " + description + ", expected " + expected
                    + " from " + HEADER_ENTRY);
        }
    }

    private static void writeEntry(ZipOutputStream zip, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(ENTRY_TIMESTAMP);
        zip.putNextEntry(entry);
        zip.write(content);
    }

    /** Reading an entry to its end verifies its CRC. */
    private static byte[] readEntry(ZipInputStream zip, String name, int maxBytes) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        byte[] content = zip.readNBytes(maxBytes);
        if (entry == null || !entry.getName().equals(name) || zip.read() >= 0) {
            throw new IOException("expected a zip entry " + name + " of at most " + maxBytes + " bytes");
        }
        return content;
    }
}
