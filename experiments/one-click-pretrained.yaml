title: One click per video, with pretrained models
source: Beyond Mettes & Snoek, IJCV 2019
report: {section: Beyond the papers, position: 301}
about: >-
  Each training instance gets one inexact click: on a frame in its middle half, at 35 to 65% of the box's width and
  height. DETR turns the clicks into boxes, from which a head on DINOv2's tokens learns to find the actors, and the
  pooled tokens join the motion features. The baseline uses nothing pretrained. The control gets no click, but the
  video's label at the frame's center. The other rows leave out one part each.
study: one-click
settings: {clicks: inexact}
sweep:
  - {method: [ours, ours-pretrained], without: nothing}
  - {method: ours-pretrained, without: [tokens, scene-tokens, token-change, motion, object-detector, actor-head]}
  - {method: ours-pretrained, drawn: video-label}
metrics: [video-map@0.2, video-map@0.5, frame-map@0.5, picked-iou, accuracy, errors-localization@1, errors-confusion@1]
labels: {ours: Nothing pretrained, ours-pretrained: Pretrained models, video-label: No click}
chart:
  - {kind: bars, y: video-map@0.5, where: {without: nothing}, title: One click per instance}
  - kind: bars
    y: video-map@0.5
    where: {method: ours-pretrained}
    gain-over: {method: ours-pretrained, without: nothing}
    title: Leaving out one part
paper:
  - dataset: jhmdb
    note: With pretrained networks. The figures of YOWO and TubeR are for split 1, and MOC's are means of the three splits.
    rows:
      - {work: MOC (Li et al. 2020), labels: every box, video-map@0.5: 0.772}
      - {work: MOC pretrained on UCF101-24, labels: every box, video-map@0.5: 0.809}
      - {work: TubeR (Zhao et al. 2022), labels: every box, video-map@0.5: 0.823}
      - {work: YOWO with a feature bank (Köpüklü et al. 2019), labels: every box, video-map@0.5: 0.859}
datasets:
  jhmdb: {seeds: 1}
claims:
  - says: Pretrained models beat the detector without them
    metric: video-map@0.5
    of: {method: ours-pretrained, without: nothing}
    above: {method: ours}
  - says: A click beats the video's label at the frame's center
    metric: video-map@0.5
    of: {method: ours-pretrained, without: nothing}
    above: {drawn: video-label}
  - says: Tokens and motion together beat either alone
    metric: video-map@0.5
    of: {method: ours-pretrained, without: nothing}
    above: {method: ours-pretrained, without: [tokens, motion]}
    primary: {without: motion}
