package org.fewclicks.dataset.demo;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.MaskInstance;
import org.fewclicks.annotation.PersonBox;
import org.fewclicks.base.NameLookup;
import org.fewclicks.base.RandomStreams;
import org.fewclicks.cache.Cache;
import org.fewclicks.cache.CacheKey;
import org.fewclicks.cache.Codec;
import org.fewclicks.cache.Codecs;
import org.fewclicks.geometry.Tube;
import org.fewclicks.video.Frame;
import org.fewclicks.video.VideoWriter;

/** One clip of the demo set. Its content is a deterministic function of its name. */
public final class DemoClip {
    /** A clip's video file, and the bounding boxes of its masks. */
    public record Rendered(Path file, List<Instance> boxes) {}

    /** The cached boxes, and the content hash that detects a modified video file. */
    private record RenderManifest(CacheKey fileKey, List<Tube> tubes) {}

    private static final Codec<RenderManifest> MANIFEST_CODEC = new Codec<>(
            (out, manifest) -> out.putString(manifest.fileKey().hex()).put(Codecs.TUBE.toListCodec(), manifest.tubes()),
            in -> new RenderManifest(new CacheKey(in.getString()), in.get(Codecs.TUBE.toListCodec())));

    private final AnimationCycle action;
    private final Difficulty difficulty;
    private final String label;
    private final String name;

    private DemoClip(AnimationCycle action, Difficulty difficulty, String split, int index) {
        this.difficulty = difficulty;
        this.action = action;
        label = NameLookup.toExternalName(action);
        name = String.format(Locale.ROOT, "%s/%s-%02d", label, difficulty.clipPrefix() + split, index);
    }

    /** Returns the clips of a {@code split}, such as "train", sorted by name. Smaller counts give a subset. */
    public static List<DemoClip> list(Difficulty difficulty, String split, int classCount, int clipsPerClass) {
        List<DemoClip> clips = new ArrayList<>();
        for (AnimationCycle action : AnimationCycle.ACTIONS.subList(0, classCount)) {
            for (int index = 0; index < clipsPerClass; index++) {
                clips.add(new DemoClip(action, difficulty, split, index));
            }
        }
        clips.sort(Comparator.comparing(DemoClip::getName));
        return clips;
    }

    public String getName() {
        return name;
    }

    public CacheKey getCacheKey() {
        return CacheKey.of(DemoClip.class, name);
    }

    /** Renders the clip into {@code cache}, unless an intact copy is already there. */
    public Rendered render(Cache cache) {
        Path file = cache.getDirectory("demo", CacheKey.of(DemoClip.class)).resolve(name + ".mp4");
        RenderManifest manifest = cache.find("demo-boxes", getCacheKey(), MANIFEST_CODEC)
                .filter(cached ->
                        Files.isRegularFile(file) && CacheKey.ofFile(file).equals(cached.fileKey()))
                .orElseGet(() -> writeVideo(file, cache));
        List<Instance> boxes = new ArrayList<>();
        manifest.tubes().forEach(tube -> boxes.add(new Instance(name, label, Integer.toString(boxes.size()), tube)));
        return new Rendered(file, List.copyOf(boxes));
    }

    /** Returns the visible pixels of each actor on each frame of its action. */
    public List<MaskInstance> renderMasks() {
        return renderFrames(frame -> {});
    }

    /** Simulates person detections from the scene geometry; no detector is run. */
    public List<PersonBox> simulatePersonBoxes() {
        return SimulatedPersons.simulate(name, createScene(), createRandom("persons"));
    }

    private RenderManifest writeVideo(Path file, Cache cache) {
        List<MaskInstance> masks = new ArrayList<>();
        VideoWriter.write(
                file, GeneratorSettings.SIZE, GeneratorSettings.FRAME_RATE, sink -> masks.addAll(renderFrames(sink)));
        RenderManifest manifest = new RenderManifest(
                CacheKey.ofFile(file), masks.stream().map(DemoClip::toTube).toList());
        cache.put("demo-boxes", getCacheKey(), MANIFEST_CODEC, manifest);
        return manifest;
    }

    private List<MaskInstance> renderFrames(Consumer<Frame> sink) {
        SyntheticScene scene = createScene();
        Renderer renderer = new Renderer(scene, createRandom("looks"));
        List<ArticulatedActor> actors = new ArrayList<>();
        List<MaskInstance> instances = new ArrayList<>();
        for (Body body : scene.bodies()) {
            if (body instanceof ArticulatedActor actor && actor.isActor()) {
                instances.add(new MaskInstance(name, label, Integer.toString(actors.size()), new TreeMap<>()));
                actors.add(actor);
            }
        }
        for (int frame = 0; frame < scene.frameCount(); frame++) {
            sink.accept(renderer.renderFrame(frame));
            for (int i = 0; i < actors.size(); i++) {
                if (actors.get(i).isMovingOn(frame)) {
                    instances.get(i).masks().put(frame, renderer.extractMask(actors.get(i)));
                }
            }
        }
        return instances;
    }

    private static Tube toTube(MaskInstance instance) {
        Tube.Builder tube = new Tube.Builder();
        instance.masks().forEach((frame, mask) -> mask.computeBoundingBox().ifPresent(box -> tube.add(frame, box)));
        return tube.build();
    }

    private SyntheticScene createScene() {
        return SyntheticScene.sample(action, difficulty, createRandom("scene"));
    }

    private SplittableRandom createRandom(String purpose) {
        return RandomStreams.createStream(GeneratorSettings.SEED, name, purpose);
    }
}
