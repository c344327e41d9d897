title: Active clicks
source: Beyond Rana & Rawat, NeurIPS 2022
report: {section: Beyond the papers, position: 305}
about: >-
  The active loop with points as the answer. After one click per instance, a round asks about as many more frames as
  there are videos, chosen by APU or at random.
study: one-click
sweep:
  - {click-rounds: 0}
  - {click-rounds: 1, selector: [random, apu]}
metrics: [video-map@0.2, video-map@0.5, picked-iou, hours]
chart:
  - {kind: bars, y: video-map@0.5}
  - {kind: bars, y: video-map@0.5, gain-over: {click-rounds: 0}, title: Paired difference from one click}
claims:
  - says: A second round of clicks helps
    metric: video-map@0.5
    of: {click-rounds: 1}
    above: {click-rounds: 0}
    primary: {selector: apu}
  - says: APU chooses better frames to click than chance does
    metric: video-map@0.5
    of: {selector: apu}
    above: {selector: random}
