title: One click per video
source: Beyond Mettes & Snoek, IJCV 2019
report: {section: Beyond the papers, position: 302}
about: >-
  Each training instance gets one click. The paper's proposal mining stands beside our
  detector, which finds actors with a network trained on the same points, or with a person detector's boxes. The control
  gets no click, but the video's label at the frame's center. The other rows leave out one addition each. On the demo set,
  person boxes are simulated.
study: one-click
settings: {clicks: inexact}
sweep:
  - {method: [paper, ours, ours-persons], drawn: point, without: nothing}
  - {method: ours, drawn: video-label, without: nothing}
  - {method: ours, without: mining}
  - {method: ours-persons, without: [context, grid, mirror, shape, look, calibration, trimming]}
metrics: [video-map@0.2, video-map@0.5, frame-map@0.5, picked-iou, accuracy, errors-localization@1, errors-confusion@1]
labels: {paper: The paper's mining, ours-persons: Ours with person boxes, point: one click, video-label: no click}
chart:
  - {kind: bars, y: video-map@0.5, where: {without: nothing}, title: With and without a click}
  - kind: bars
    y: video-map@0.5
    where: {method: ours-persons}
    gain-over: {method: ours-persons, without: nothing}
    title: With person boxes, leaving out one addition
paper:
  - dataset: jhmdb
    note: With pretrained networks. YOWO's figure is for split 1, MOC's is the mean of three splits, and the others do not say.
    rows:
      - {work: Zhang et al., labels: video label, video-map@0.5: 0.508}
      - {work: Weinzaepfel et al. 2016, labels: a few boxes per video, video-map@0.5: 0.640}
      - {work: MOC (Li et al. 2020) pretrained on UCF101-24, labels: every box, video-map@0.5: 0.809}
      - {work: YOWO with a feature bank (Köpüklü et al. 2019), labels: every box, video-map@0.5: 0.859}
claims:
  - says: With nothing pretrained, ours scores 1.5 times what the paper's method does
    metric: video-map@0.5
    of: {method: ours, drawn: point}
    above: {method: paper}
    times: 1.5
  - says: A click beats the video's label at the frame's center
    metric: video-map@0.5
    of: {method: ours, drawn: point}
    above: {drawn: video-label}
  - says: Person boxes make it better still
    metric: video-map@0.5
    of: {method: ours-persons, without: nothing}
    above: {method: ours, drawn: point}
  - says: No addition lowers video mAP by more than 0.02
    metric: video-map@0.5
    of: {method: ours-persons, without: [context, grid, mirror, shape, look, calibration, trimming]}
    not-above: {method: ours-persons, without: nothing}
    by: tolerance
    primary: {without: trimming}
datasets:
  ucf101-24:
    title: One click per instance, in untrimmed video
    about: >-
      Each instance in 40 training videos per class gets one inexact click, from which the detector with pretrained models
      learns where, when and what. Three instances per class may also get a box, or their start and end. The control gets no click,
      but the video's label at the center of its middle frame. All test videos are scored.
    settings: {clicks: inexact, method: ours-pretrained, train-per-class: 40}
    seeds: 1
    sweep:
      - {extra-boxes: [0, 3], extra-ranges: [0, 3]}
      - {drawn: video-label}
    metrics: [video-map@0.2, video-map@0.5, frame-map@0.5, accuracy, errors-localization@1, errors-confusion@1, hours]
    chart:
      - {kind: bars, y: video-map@0.2}
      - {kind: bars, y: video-map@0.5}
      - {kind: bars, y: [video-map@0.2, video-map@0.5], gain-over: {extra-boxes: 0, extra-ranges: 0}, title: Paired difference from clicks alone}
    paper:
      - dataset: ucf101-24
        note: On all 24 classes and all training videos. The eight classes that are missing here are among the easier ones.
        rows:
          - {work: Mettes & Snoek, labels: points, video-map@0.2: 0.418}
          - {work: Arnab et al. 2020, labels: video label, video-map@0.2: 0.617, video-map@0.5: 0.350}
          - {work: Chéron et al. 2018, labels: partial, video-map@0.2: 0.706, video-map@0.5: 0.386}
          - {work: MOC (Li et al. 2020), labels: every box, video-map@0.2: 0.828, video-map@0.5: 0.538}
          - {work: Gu et al. 2018, labels: every box, video-map@0.5: 0.599}
    claims:
      - says: A click beats the video's label at the center of its middle frame
        metric: video-map@0.2
        of: {extra-boxes: 0, extra-ranges: 0}
        above: {drawn: video-label}
      - says: Three boxes and three time ranges per class beat clicks alone at IoU 0.2
        metric: video-map@0.2
        of: {extra-boxes: 3, extra-ranges: 3}
        above: {extra-boxes: 0, extra-ranges: 0}
      - says: Three boxes per class double the video mAP at IoU 0.5
        metric: video-map@0.5
        of: {extra-boxes: 3, extra-ranges: 0}
        above: {extra-boxes: 0, extra-ranges: 0}
        times: 2
