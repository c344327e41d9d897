title: What an hour of labeling buys
source: Beyond Mettes & Snoek, IJCV 2019, and Rana & Rawat, NeurIPS 2022
report: {section: Beyond the papers, position: 303}
about: >-
  Every kind of label on one axis. A video's class costs 5 s, a point 1.5 s and a box 15 s, as in Mettes & Snoek; set
  label-seconds, point-seconds and box-seconds to your own. Only "One click, person boxes" uses a pretrained model.
study: point-supervision
# The rows of point supervision are the paper's method, so they use its mining.
settings: {in-video-negatives: 0, mining-overlap: spatial, prior-weight: 1, clicks: inexact, start: 1, growth: 100, training-steps: 1000}
sweep:
  - {name: video-label, supervision: video-label}
  - {name: point, supervision: point, stride: [100, 10, 1]}
  - {name: box, supervision: box}
  - {name: random, study: sparse-labeling, drawn: box, pretrained: none, selector: random, budget: [3, 9]}
  - {name: apu, study: sparse-labeling, drawn: box, pretrained: none, selector: apu, budget: [3, 9]}
  - {name: carried, study: sparse-labeling, drawn: box, pretrained: none, selector: ours, filling: flow, budget: [3, 9]}
  - {name: dense-boxes, study: sparse-labeling, drawn: box, pretrained: none, budget: 100}
  - {name: ours, study: one-click, method: ours}
  - {name: ours-boxes, study: one-click, method: ours, drawn: box, stride: [100, 1]}
  - {name: ours-persons, study: one-click, method: ours-persons}
metrics: [video-map@0.5, hours]
labels:
  hours: Hours of labeling
  budget: Labeled frames (%)
  video-label: Video labels, proposals
  point: Points, proposals
  box: Dense boxes, proposals
  random: Sparse boxes, at random
  apu: Sparse boxes, APU
  carried: Sparse boxes, carried (ours)
  dense-boxes: Dense boxes, network
  ours: One click (ours)
  ours-boxes: One box, or all (ours)
  ours-persons: One click, person boxes (ours)
chart:
  - {x: hours, y: video-map@0.5, log-x: true}
  - {x: budget, y: video-map@0.5, where: {name: [apu, carried]}, series: name, gain-over: {name: random, selector: random}, title: Paired difference from sparse boxes at random}
claims:
  - says: One click with our detector beats every box with proposals
    metric: video-map@0.5
    of: {name: ours}
    above: {name: box}
  - says: One click with person boxes beats every box with the network
    metric: video-map@0.5
    of: {name: ours-persons}
    above: {name: dense-boxes}
  - says: With our detector, one click comes within 0.02 of a box on every frame
    metric: video-map@0.5
    of: {name: ours}
    not-below: {name: ours-boxes, stride: 1}
    by: tolerance
datasets:
  ucf101-24:
    title: What a few more labels buy in untrimmed video
    about: >-
      The detector with pretrained models, on 40 training videos per class and all test videos. A video's class costs 5 s, a
      click 1.5 s, a time range 3 s and a box 15 s; set label-seconds, point-seconds and box-seconds to your own.
    study: one-click
    settings: {clicks: inexact, method: ours-pretrained, train-per-class: 40}
    seeds: 1
    sweep:
      - {name: click}
      - {name: few-ranges, extra-ranges: 3}
      - {name: few-boxes, extra-boxes: 3}
      - {name: few-boxes-and-ranges, extra-boxes: 3, extra-ranges: 3}
    metrics: [video-map@0.2, video-map@0.5, hours]
    labels:
      hours: Hours of labeling
      click: One click per instance
      few-ranges: With 3 time ranges per class
      few-boxes: With 3 boxes per class
      few-boxes-and-ranges: With both
    chart:
      - {x: hours, y: video-map@0.2, title: Loose overlap}
      - {x: hours, y: video-map@0.5, title: Tight overlap}
      - {x: hours, y: [video-map@0.2, video-map@0.5], gain-over: {name: click}}
    claims:
      - says: Three boxes per class gain more than three time ranges
        metric: video-map@0.5
        of: {name: few-boxes}
        above: {name: few-ranges}
