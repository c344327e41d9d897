title: Comparison with the state of the art
source: Rana & Rawat, NeurIPS 2022, slide "Comparison with state-of-the-art"
report: {section: Rana & Rawat, position: 202}
about: >-
  APU with sparse labels and with all, beside the published rows. Those train a pretrained video network; this one is a small head on
  a frozen image backbone.
study: sparse-labeling
sweep:
  - {budget: [9, 100]}
metrics:
  - frame-hit@0.5
  - video-hit@0.1..0.3
  - video-hit@0.5
  - frame-map@0.5
  - video-map@0.1..0.3
  - video-map@0.5
  - mask-frame-hit@0.5
  - mask-video-hit@0.1..0.3
  - mask-video-hit@0.5
primary-metrics: [frame-hit@0.5, video-hit@0.1..0.3, video-hit@0.5]
labels: {9: 9% labeled, 10: 10% labeled, 20: 20% labeled, 100: all labels, video: video labels, partial: partial labels}
table: {columns: cells}
chart: {kind: comparison, y: [frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5]}
paper:
  - dataset: jhmdb
    note: >-
      The slides print all of these as mAP. The rows of the capsule networks are most likely hit rates on masks, and stand
      under those. The slides' row for 10% repeats their figures for 9%. YOWO, TubeR and MOC are not on the slides. The first two
      are for split 1, and MOC's is the mean of three splits.
    rows:
      - {work: YOWO with a feature bank, budget: 100, video-map@0.5: 0.859}
      - {work: TubeR, budget: 100, video-map@0.5: 0.823}
      - {work: MOC pretrained on UCF101-24, budget: 100, video-map@0.5: 0.809}
      - {work: Peng et al., budget: 100, frame-map@0.5: 0.585, video-map@0.2: 0.743, video-map@0.5: 0.731}
      - {work: TCNN, budget: 100, frame-map@0.5: 0.613, video-map@0.2: 0.784}
      - {work: Gu et al., budget: 100, frame-map@0.5: 0.733}
      - {work: ACT, budget: 100, video-map@0.2: 0.742, video-map@0.5: 0.737}
      - {work: VideoCapsuleNet, budget: 100, mask-frame-hit@0.5: 0.646, mask-video-hit@0.1: 0.984, mask-video-hit@0.2: 0.951, mask-video-hit@0.3: 0.891, mask-video-hit@0.5: 0.619}
      - {work: Zhang et al., budget: video, frame-map@0.5: 0.659, video-map@0.1: 0.815, video-map@0.2: 0.773, video-map@0.5: 0.508}
      - {work: Weinzaepfel et al., budget: partial, frame-map@0.5: 0.565, video-map@0.5: 0.640}
      - {work: Kumar et al., budget: 20, mask-frame-hit@0.5: 0.644, mask-video-hit@0.2: 0.954, mask-video-hit@0.5: 0.635}
      - {budget: 9, mask-frame-hit@0.5: 0.745, mask-video-hit@0.1: 0.992, mask-video-hit@0.2: 0.984, mask-video-hit@0.3: 0.956, mask-video-hit@0.5: 0.740}
      - {budget: 100, mask-frame-hit@0.5: 0.749, mask-video-hit@0.1: 0.992, mask-video-hit@0.2: 0.992, mask-video-hit@0.3: 0.964, mask-video-hit@0.5: 0.758}
  - dataset: ucf101-24
    note: YOWO and MOC are not on the slides.
    rows:
      - {work: MOC, budget: 100, video-map@0.2: 0.828, video-map@0.5: 0.538}
      - {work: YOWO with a feature bank, budget: 100, video-map@0.2: 0.786, video-map@0.5: 0.531}
      - {work: Peng et al., budget: 100, frame-map@0.5: 0.657, video-map@0.1: 0.773, video-map@0.2: 0.729, video-map@0.3: 0.657, video-map@0.5: 0.359}
      - {work: TCNN, budget: 100, frame-map@0.5: 0.673, video-map@0.1: 0.779, video-map@0.2: 0.731, video-map@0.3: 0.694}
      - {work: Gu et al., budget: 100, frame-map@0.5: 0.763, video-map@0.5: 0.599}
      - {work: ACT, budget: 100, frame-map@0.5: 0.695, video-map@0.2: 0.765}
      - {work: STEP, budget: 100, frame-map@0.5: 0.750, video-map@0.1: 0.831, video-map@0.2: 0.766}
      - {work: VideoCapsuleNet, budget: 100, frame-hit@0.5: 0.786, video-hit@0.1: 0.986, video-hit@0.2: 0.971, video-hit@0.3: 0.937, video-hit@0.5: 0.803}
      - {work: Mettes et al. (video labels), budget: video, video-map@0.2: 0.374}
      - {work: Escorcia et al., budget: video, video-map@0.2: 0.455}
      - {work: Zhang et al., budget: video, frame-map@0.5: 0.304, video-map@0.1: 0.621, video-map@0.2: 0.455, video-map@0.5: 0.173}
      - {work: Arnab et al., budget: video, video-map@0.2: 0.617, video-map@0.5: 0.350}
      - {work: Weinzaepfel et al., budget: partial, frame-map@0.5: 0.638, video-map@0.2: 0.573, video-map@0.5: 0.469}
      - {work: Mettes et al. (points), budget: partial, video-map@0.2: 0.418}
      - {work: Chéron et al., budget: partial, video-map@0.2: 0.706, video-map@0.5: 0.386}
      - {work: Kumar et al., budget: 20, frame-hit@0.5: 0.699, video-hit@0.2: 0.957, video-hit@0.5: 0.721}
      - {budget: 10, frame-hit@0.5: 0.717, video-hit@0.1: 0.981, video-hit@0.2: 0.965, video-hit@0.3: 0.911, video-hit@0.5: 0.732}
      - {budget: 100, frame-hit@0.5: 0.740, video-hit@0.1: 0.983, video-hit@0.2: 0.969, video-hit@0.3: 0.915, video-hit@0.5: 0.752}
claims:
  - says: A tenth of the labels comes within 0.02 of all, at every threshold
    of: {budget: 9}
    not-below: {budget: 100}
    by: tolerance
datasets:
  jhmdb:
    metrics:
      - mask-frame-hit@0.7
      - mask-frame-hit@0.5
      - mask-video-hit@0.1..0.3
      - mask-video-hit@0.5
      - frame-hit@0.5
      - frame-map@0.5
      - video-map@0.1..0.3
      - video-map@0.5
    primary-metrics: [mask-frame-hit@0.7, mask-frame-hit@0.5, mask-video-hit@0.1..0.3, mask-video-hit@0.5]
    chart: {kind: comparison, y: [mask-frame-hit@0.5, mask-video-hit@0.5, frame-map@0.5, video-map@0.5]}
  ucf101-24:
    settings: {start: 0.2, increment: 5, growth: 5, token-step: 6, videos-per-class: 30}
    sweep:
      - {budget: [10, 100]}
    claims:
      - says: A tenth of the labels comes within 0.02 of all, at every threshold
        of: {budget: 10}
        not-below: {budget: 100}
        by: tolerance
