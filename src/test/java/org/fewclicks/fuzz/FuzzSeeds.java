package org.fewclicks.fuzz;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.annotation.format.AnnotationExporter;
import org.fewclicks.annotation.format.AptFileTest;
import org.fewclicks.annotation.format.CsvFiles;
import org.fewclicks.annotation.format.pickle.PickleWriter;
import org.fewclicks.base.BadInputException;
import org.fewclicks.cli.Main;
import org.fewclicks.cli.TinyYolox;
import org.fewclicks.dataset.RenderedDatasetFixture;
import org.fewclicks.detection.ModelFile;
import org.fewclicks.experiment.ToyExperimentFixture;
import org.fewclicks.nn.YoloxDetector;
import org.fewclicks.nn.pretrained.FakeBackbone;
import org.fewclicks.report.ExperimentService;
import org.fewclicks.report.ReportPage;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Struct;

/** A sound file of each kind that the product parses, with what a user would do with it. */
final class FuzzSeeds {
    /** @param use returns, or throws a {@link BadInputException} */
    record Specimen(Path file, Runnable use) {
        String name() {
            return file.getFileName().toString();
        }
    }

    private static final String BOXES = """
            video,frame,label,track,x1,y1,x2,y2
            a,0,run,0,1,2,11.5,22
            a,1,run,0,2,2,12,22
            "b",1,jump,1,3,4,13,20
            """;

    private final Path directory;
    private final RenderedDatasetFixture loose;
    private final List<Specimen> all = new ArrayList<>();

    FuzzSeeds(Path directory) {
        this.directory = directory;
        loose = data("loose");
    }

    List<Specimen> all() throws IOException {
        definitions();
        tables();
        labelingTools();
        benchmarkFiles();
        addExchangeFormats();
        actionLayouts();
        maskLayouts();
        Path model =
                Files.copy(Path.of("src/test/resources/models/format-1.model"), loose.resolveFile("actions.model"));
        all.add(new Specimen(model, () -> ModelFile.read(model, FakeBackbone::new)));
        models();
        return all;
    }

    private void definitions() throws IOException {
        for (String name : List.of("table1.yaml", "fig7.yaml")) {
            Path file = Files.copy(Path.of("experiments", name), loose.resolveFile(name));
            add(file, "run", file, "--dry-run");
        }
        RenderedDatasetFixture data = customDataset("toy");
        ToyExperimentFixture toy = new ToyExperimentFixture(data.root().getParent());
        toy.resolve("""
                sweep: [{supervision: [box, person]}, {supervision: point, stride: [1, 5], noise: 0.5}]
                seeds: 2
                metrics: [video-map@0.2..0.4, hours]
                labels: {stride: Frames}
                table: {columns: stride}
                chart: {x: stride, y: hours, log-x: true}
                paper: {dataset: ucf101-24, rows: {supervision: point, stride: [1, 5], hours: [0.39, null]}}
                claims:
                  - {says: Falls, metric: hours, falling: stride, by: 0.1}
                  - {says: Near, metric: hours, of: {stride: 1}, within: 3, from: {supervision: box}, times: 2}
                """);
        Path out = directory.resolve("out");
        Optional<Path> videos = Optional.of(data.root());
        ExperimentService publisher = new ExperimentService(
                new ExperimentService.Options(videos, out, true, false),
                data.cache(),
                new PrintWriter(Writer.nullWriter()));
        publisher.publish(toy.resolve(videos));
        all.add(new Specimen(out.resolve("results/own-my-data/toy.json"), () -> {
            ReportPage.write(out);
            publisher.publish(toy.resolve(videos));
        }));
        all.add(new Specimen(toy.getFile(), () -> publisher.publish(toy.resolve(videos))));
    }

    private void tables() throws IOException {
        Path truth = text("truth.csv", BOXES);
        Path found = text("detections.csv", BOXES.replace("\n", ",0.5\n").replace("y2,0.5", "y2,score"));
        add(truth, "evaluate", "--truth", truth, "--detections", found);
        add(found, "evaluate", "--truth", truth, "--detections", found, "--metric", "auc@0.5,frame-hit@0.5");
        Path list = text("test-list.txt", "a.mp4\nb\n");
        add(list, "evaluate", "--truth", truth, "--detections", found, "--test-list", list);
        converted(text("points.csv", "video;frame;label;x;y\r\na;0;run;1,5;2\r\na;3;run;2;2\r\n"), "out.xml");
        converted(text("ava.csv", "a,0902,0.1,0.2,0.5,0.9,12,1\na,0903,0.1,0.2,0.5,0.9,80,2\n"), "out.csv");
        Path persons = text("persons.csv", "video,frame,x1,y1,x2,y2,score\na,0,1,2,3,4,0.9\na,1,1,2,3,4,0.8\n");
        all.add(new Specimen(persons, () -> CsvFiles.readPersons(persons)));
        RenderedDatasetFixture own = customDataset("own");
        opened(own, "split.csv", "boxes.csv");
    }

    private void labelingTools() throws IOException {
        Path boxes = text("drawn.csv", BOXES.replace("\"b\"", "a"));
        for (String name : List.of("cvat.xml", "label-studio.json")) {
            run("convert", boxes, loose.resolveFile(name), "--size", "32x24");
            converted(loose.resolveFile(name), "out.csv");
        }
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(loose.resolveFile("cvat.zip")))) {
            ZipEntry entry = new ZipEntry("annotations.xml");
            entry.setTime(0);
            zip.putNextEntry(entry);
            Files.copy(loose.resolveFile("cvat.xml"), zip);
        }
        converted(loose.resolveFile("cvat.zip"), "out.csv");
        Path model = text("model.csv", """
                video,frame,label,track,x1,y1,x2,y2,score,source,start_frame,end_frame,status,actor,actor_label,video_frames,video_frame_rate
                a,4,walk,0,1,2,3,4,1,drawn,2,9,,p,person,30,25
                a,5,walk,0,2,2,4,4,0.5,filled,2,9,,p,person,30,25
                a,,wave,0,,,,,,,10,12,,p,person,30,25
                a,20,walk,8,1,2,3,4,0.8,filled,,,rejected,,,30,25
                a,,,,,,,,,,25,26,empty,,,30,25
                ,,jump,,,,,,,,,,,,,,
                """);
        converted(model, "out.xml");
        for (String name : List.of("cvat-model.xml", "label-studio-model.json")) {
            run("convert", model, loose.resolveFile(name), "--size", "32x24");
            converted(loose.resolveFile(name), "out.json");
        }
        converted(
                text("seconds.csv", "video,label,start_seconds,end_seconds,video_frame_rate\na,run,0.5,1.25,25\n"),
                "out.json");
        converted(text("cvat-images.xml", """
                <annotations><meta><task><size>2</size><mode>annotation</mode></task></meta>
                <image id="0" name="a/000003.jpg" width="32" height="24"><box label="run" xtl="1" ytl="2" xbr="9" ybr="8"/></image>
                <image id="1" name="a/000007.jpg"><box label="run" xtl="2" ytl="2" xbr="9" ybr="8"/><points label="sit" points="3,4"/></image>
                </annotations>"""), "out.csv");
    }

    private void benchmarkFiles() throws IOException {
        for (String name : List.of("act-protocol0.pkl", "act-protocol2.pkl", "act-protocol5.pkl", "pyannot.pkl")) {
            Path pickle = Path.of("src/test/resources/org/fewclicks/annotation/format", name);
            converted(Files.copy(pickle, loose.resolveFile(name)), "out.csv");
        }
        Struct tube = Mat5.newStruct()
                .set("sf", Mat5.newScalar(2))
                .set("ef", Mat5.newScalar(3))
                .set("boxes", Mat5.newMatrix(2, 4));
        Struct videos = Mat5.newStruct()
                .set("name", Mat5.newString("Diving/v_Diving_g01_c01"))
                .set("num_imgs", Mat5.newScalar(3))
                .set("tubes", tube);
        converted(mat(loose.resolveFile("plain.mat"), "annot", videos, Deflater.NO_COMPRESSION), "out.csv");
        converted(mat(loose.resolveFile("deflated.mat"), "annot", videos, Deflater.BEST_SPEED), "out.csv");
        int[][] rows = {{0, 1, 2, 3, 4}, {1, 1, 2, 3, 4}};
        converted(AptFileTest.write(loose.resolveFile("a/tubes.hdf5"), List.of(rows, rows)), "out.csv");
    }

    private void addExchangeFormats() throws IOException {
        text("seq/seqinfo.ini", "[Sequence]\nname=a\nframeRate=25\nseqLength=3\nimWidth=32\nimHeight=24\n");
        text("seq/gt/labels.txt", "run\n");
        Path mot = text("seq/gt/gt.txt", "1,1,2,3,10,12,1,1,1\n2,1,3,3,10,12,1,1,0.5\n2,2,9,9,4,4,0,1,1\n");
        Path tracked = text("a.txt", "1,1,2,3,10,12,0.9,-1,-1,-1\n2,1,3,3,10,12,0.8,-1,-1,-1\n");
        for (Path file :
                List.of(mot, tracked, mot.resolveSibling("labels.txt"), loose.resolveFile("seq/seqinfo.ini"))) {
            add(file, "evaluate", "--truth", mot, "--detections", tracked);
        }
        String observation = "o,player #1:a.mp4;b.mp4,0,1.000;2.000,25.000;25.000,ewe,graze,";
        String columns = "Observation id,Source,Time offset (s),Media duration (s),FPS,Subject,Behavior,Behavior type,";
        converted(
                text(
                        "boris-tabular.csv",
                        columns + "Time\n" + observation + "START,0.5\n" + observation + "STOP,1.5\n"),
                "out.csv");
        converted(
                text("boris-aggregated.csv", columns + "Start (s),Stop (s)\n" + observation + "STATE,0.5,1.5\n"),
                "out.csv");

        run("convert", mot, loose.resolveFile("coco.json"), "--to", "coco");
        run("convert", mot, loose.resolveFile("yolo"), "--to", "yolo");
        run("convert", mot, loose.resolveFile("ava-export.csv"), "--to", "ava");
        run("convert", mot, loose.resolveFile("written-GT.pkl"));
        Path coco = loose.resolveFile("coco.json");
        Path results =
                text("coco-results.json", "[{\"image_id\":1,\"category_id\":1,\"bbox\":[2,3,10,12],\"score\":0.5}]");
        add(coco, "evaluate", "--truth", coco, "--detections", results);
        add(results, "evaluate", "--truth", coco, "--detections", results);
        Path ava = loose.resolveFile("ava-export.csv");
        add(loose.resolveFile("ava-export.pbtxt"), "evaluate", "--truth", ava, "--detections", ava);
        for (String name : List.of("yolo/data.yaml", "yolo/labels/train/a_000000.txt")) {
            add(loose.resolveFile(name), "evaluate", "--truth", mot, "--detections", loose.resolveFile("yolo"));
        }
        converted(loose.resolveFile("written-GT.pkl"), "out.csv");

        Path truth = loose.resolveFile("act-protocol2.pkl");
        double[][] tube = {{2, 0, 1, 9, 8}, {3, 1, 2, 9, 8}};
        Map<String, Object> pickles = new TreeMap<>(Map.of(
                "frame_detections.pkl",
                new double[][] {{0, 2, 0, 0.5, 0, 1, 9, 8}, {0, 3, 1, 0.5, 1, 2, 9, 8}},
                "video_detections.pkl",
                Map.of(0, List.<Object>of((Object) new Object[] {"b/ü", 1, tube}))));
        for (Map.Entry<String, Object> pickle : pickles.entrySet()) {
            Path file = loose.resolveFile(pickle.getKey());
            PickleWriter.write(file, pickle.getValue());
            add(file, "evaluate", "--truth", truth, "--detections", file);
        }
    }

    private void actionLayouts() throws IOException {
        RenderedDatasetFixture jhmdb = data("jhmdb");
        Matrix mask = Mat5.newMatrix(new int[] {24, 32, 1}, MatlabType.UInt8);
        mask.setLong(40, 1);
        RenderedDatasetFixture hollywood = data("hollywood");
        for (String name : List.of("a", "b")) {
            jhmdb.writeVideo("ReCompress_Videos/run/" + name + ".avi", 2);
            mat(jhmdb.resolveFile("puppet_mask/run/" + name + "/puppet_mask.mat"), "part_mask", mask, 0);
            hollywood.writeVideo("AVIClips/" + name + ".avi", 2);
            int[][] rows = name.equals("a") ? new int[][] {{0, -1, -1}, {1, 5, 6}} : new int[][] {{0, 1, 2, 3, 4}};
            AptFileTest.write(hollywood.resolveFile("gt/Eat/" + name + "/tubes.hdf5"), List.<int[][]>of(rows));
        }
        jhmdb.writeText("splits/run_test_split1.txt", "a.avi 1\nb.avi 2\n");
        opened(jhmdb, "splits/run_test_split1.txt", "puppet_mask/run/a/puppet_mask.mat");
        hollywood.writeText("annotations/all_videos.txt", "Eat/a 1\nEat/b 1\n");
        hollywood.writeText("annotations/trainlist.txt", "1\n");
        hollywood.writeText("annotations/testlist.txt", "2\n");
        opened(hollywood, "annotations/all_videos.txt", "annotations/trainlist.txt", "gt/Eat/a/tubes.hdf5");

        RenderedDatasetFixture sports = data("sports");
        for (String clip : List.of("Diving-Side/005", "Run-Side/002")) {
            sports.writeFrames(clip, "7");
            sports.writeText(clip + "/gt/7.tif.txt", "1\t2\t10\t20\trun");
        }
        opened(sports, "Run-Side/002/gt/7.tif.txt");
    }

    private void maskLayouts() throws IOException {
        BufferedImage mask = new BufferedImage(32, 24, BufferedImage.TYPE_BYTE_BINARY);
        mask.getRaster().setSample(3, 3, 0, 1);
        RenderedDatasetFixture davis = data("davis");
        RenderedDatasetFixture youTube = data("youtube");
        for (String name : List.of("train", "val", "other")) {
            davis.writeFrames("JPEGImages/480p/" + name, "00000");
            davis.writeImage("Annotations/480p/" + name + "/00000.png", mask);
            davis.writeText("ImageSets/2017/" + name + ".txt", name + "\n");
            youTube.writeFrames("train/JPEGImages/" + name, "00000");
            youTube.writeImage("train/Annotations/" + name + "/00000.png", mask);
        }
        opened(davis, "ImageSets/2017/val.txt", "Annotations/480p/val/00000.png");
        youTube.writeText("train/meta.json", """
                {"videos": {"train": {"objects": {"1": {"category": "dog", "frames": ["00000"]}}},
                            "other": {"objects": {"1": {"category": "dog", "frames": ["00000"]}}},
                            "val": {"objects": {"1": {"category": "dog", "frames": ["00000"]}}}}}""");
        opened(youTube, "train/meta.json");
    }

    private void models() throws IOException {
        float[] table = new float[TinyYolox.ANCHORS * TinyYolox.ROW];
        Path onnx = Files.write(loose.resolveFile("yolox.onnx"), TinyYolox.buildModel(table, table));
        all.add(new Specimen(onnx, () -> YoloxDetector.load(onnx, List.of(TinyYolox.SIDE))));
    }

    private RenderedDatasetFixture customDataset(String name) throws IOException {
        RenderedDatasetFixture own = data(name);
        own.writeFrames("videos/a", "1", "2");
        own.writeFrames("videos/b", "1", "2");
        own.writeText("boxes.csv", BOXES.replace("jump", "run"));
        own.writeText("split.csv", "video,split\na,train\nb,test\n");
        return own;
    }

    private RenderedDatasetFixture data(String name) {
        return RenderedDatasetFixture.create(directory.resolve(name));
    }

    private Path text(String name, String text) throws IOException {
        return Files.writeString(loose.resolveFile(name), text);
    }

    private static Path mat(Path file, String name, Array array, int level) throws IOException {
        try (Sink sink = Sinks.newStreamingFile(file.toFile())) {
            Mat5.newWriter(sink)
                    .setDeflateLevel(level)
                    .writeMat(Mat5.newMatFile().addArray(name, array));
        }
        return file;
    }

    private void opened(RenderedDatasetFixture data, String... files) {
        Stream.of(files).forEach(name -> all.add(new Specimen(data.root().resolve(name), data::open)));
    }

    private void converted(Path file, String out) {
        VideoMetadataProvider sized = VideoMetadataProvider.ofSize(RenderedDatasetFixture.SIZE);
        all.add(new Specimen(
                file,
                () -> AnnotationExporter.convert(
                        file, Optional.empty(), directory.resolve(out), Optional.empty(), Optional.empty(), sized)));
    }

    private void add(Path file, Object... command) {
        all.add(new Specimen(file, () -> run(command)));
    }

    private static void run(Object... command) {
        StringWriter err = new StringWriter();
        int code = Main.run(
                Stream.of(command).map(Object::toString).toArray(String[]::new),
                new PrintWriter(Writer.nullWriter()),
                new PrintWriter(err));
        if (code != 0) {
            throw code == 2 ? new BadInputException(err.toString()) : new IllegalStateException(err.toString());
        }
    }
}
