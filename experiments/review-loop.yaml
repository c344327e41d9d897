title: Reviewing the model's events
source: Beyond Rana & Rawat, NeurIPS 2022
report: {section: Beyond the papers, position: 304}
about: >-
  After one click per instance in two videos per class, a simulated reviewer answers a queue of events and frames from the
  truth of the training videos, and the model is retrained after each round. The queue is that of "label", or the same
  candidates in random order. An accepted event becomes a click on the frame of the answer, which is during the action
  unless stated otherwise. A video or an item costs 5 s, and a click 1.5 s.
study: review-loop
settings: {round-size: 6}
sweep:
  - {name: ours, review-rounds: [0, 1, 2]}
  - {name: random, queue: random, review-rounds: [0, 1, 2]}
metrics: [video-map@0.2, video-map@0.5, hours]
labels:
  hours: Hours of labeling
  ours: Review queue (ours)
  random: Random order
  untimed: Review queue, answered on any frame
chart:
  - {x: hours, y: video-map@0.2, title: Loose overlap}
  - {x: hours, y: video-map@0.5, title: Tight overlap}
  - {x: review-rounds, y: [video-map@0.2, video-map@0.5], series: name, gain-over: {name: random}}
claims:
  - says: Reviewing the queue improves the detector
    metric: video-map@0.2
    of: {name: ours, review-rounds: 2}
    above: {name: ours, review-rounds: 0}
  - says: The queue beats a random order, for as many items
    metric: video-map@0.2
    of: {name: ours, review-rounds: 2}
    above: {name: random, review-rounds: 2}
datasets:
  ucf101-24:
    settings: {round-size: 32, videos-per-class: 30}
    sweep:
      - {name: ours, review-rounds: [0, 1, 2, 3, 4]}
      - {name: random, queue: random, review-rounds: [0, 1, 2, 3, 4]}
      - {name: untimed, answer-time: any, review-rounds: [0, 1, 2, 3, 4]}
    claims:
      - says: Reviewing the queue improves the detector
        metric: video-map@0.2
        of: {name: ours, review-rounds: 4}
        above: {name: ours, review-rounds: 0}
      - says: The queue beats a random order, for as many items
        metric: video-map@0.2
        of: {name: ours, review-rounds: 4}
        above: {name: random, review-rounds: 4}
      - says: Answering during the action beats answering on any frame
        metric: video-map@0.2
        of: {name: ours, review-rounds: 4}
        above: {name: untimed, review-rounds: 4}
