package org.fewclicks.annotation.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.fewclicks.annotation.format.InputErrorAssertions.assertRefused;

import java.nio.file.Path;
import org.fewclicks.annotation.AnnotationSet;
import org.fewclicks.annotation.Instance;
import org.fewclicks.annotation.VideoMetadataProvider;
import org.fewclicks.base.AtomicFiles;
import org.fewclicks.geometry.Box;
import org.fewclicks.geometry.Tube;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CocoFormatTest {
    private static final String BOX = "{'image_id':1,'category_id':1,'bbox':[1,2,3,4]}";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'file_name':'day1/pen/000012.jpg'                               | day1/pen | 12
            'file_name':'frame_000012.PNG'                                  | labels   | 12
            'file_name':'pen2-0012_jpg.rf.0a1b2c3.jpg'                      | pen2     | 12
            'file_name':'still.jpg'                                         | still    | 0
            'file_name':'x/9.jpg','video_id':5,'frame_index':3              | named    | 3
            'file_name':'x/9.jpg','video_id':5,'frame_id':3                 | named    | 3
            'file_name':'x/9.jpg','video_id':5,'frame_id':3,'prev_image_id':-1 | named | 2
            """)
    void anImageIsAFrameOfAVideo(String keys, String video, int frame) {
        Instance instance = read("{'id':1," + keys + "}", BOX).getBoxes().getFirst();
        assertThat(instance.video()).isEqualTo(video);
        assertThat(instance.tube()).isEqualTo(Tube.still(frame, frame, new Box(1, 2, 4, 6)));
    }

    @Test
    void aCompleteSequenceMayBeNumberedFromOneAndCvatMarksItsKeyframes() {
        AnnotationSet annotations = read(
                "{'id':1,'file_name':'v/1.jpg'},{'id':2,'file_name':'v/2.jpg'}",
                "{'image_id':1,'category_id':1,'bbox':[1,2,3,4],'attributes':{'track_id':0,'keyframe':true}},"
                        + "{'image_id':2,'category_id':1,'bbox':[1,2,3,4],'attributes':{'track_id':0,'keyframe':false}}");
        assertThat(annotations.getBoxes())
                .containsExactly(new Instance("v", "run", "0", Tube.still(0, 1, new Box(1, 2, 4, 6))));
        assertThat(annotations.tracks().getFirst().getLabeledFrames()).containsExactly(0);
    }

    @Test
    void inconsistentFilesAreRejected() {
        String image = "{'id':1,'file_name':'v/4.jpg','width':200,'height':100}";
        assertRefused(writeDocument(image, BOX.replace("'image_id':1", "'image_id':7")), "unknown image_id 7");
        assertRefused(writeDocument(image, BOX.replace("3,4", "3")), "'bbox' must be");
        assertRefused(writeDocument(image, BOX.replace("3,4", "null,4")), "invalid COCO file");
        assertRefused(writeDocument(image + "," + image, BOX), "unique id");
        assertRefused(writeDocument(image + ",{'id':2,'file_name':'v/04.png'}", BOX), "second image for frame 4");
        assertRefused(writeFile("results.json", "[" + BOX.replace('\'', '"') + "]"), "--truth");
    }

    private AnnotationSet read(String images, String annotations) {
        return LabelFiles.read(writeDocument(images, annotations), VideoMetadataProvider.UNKNOWN);
    }

    private Path writeDocument(String images, String annotations) {
        String json = "{'annotations':[" + annotations + "],'videos':[{'id':5,'name':'named'}],'images':[" + images
                + "],'categories':[{'id':1,'name':'run'}]}";
        return writeFile("labels.json", json.replace('\'', '"'));
    }

    private Path writeFile(String name, String text) {
        AtomicFiles.writeString(directory.resolve(name), text);
        return directory.resolve(name);
    }
}
