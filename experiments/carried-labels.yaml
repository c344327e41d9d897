title: Labels carried by optical flow
source: An extension of Rana & Rawat, NeurIPS 2022
report: {section: Beyond the papers, position: 306}
about: >-
  Our selector takes the frames where carried labels are least reliable, and our filling carries boxes along the optical
  flow instead of straight lines. The oracle draws boxes. Every cell starts from the same frames and trains as long.
study: sparse-labeling
settings: {drawn: box, start: 1, growth: 100}
sweep:
  - {selector: [apu, ours], filling: [straight, flow], budget: 3}
  - {selector: apu, filling: straight, budget: 9}
  - {selector: ours, filling: flow, budget: 9}
  - {budget: 100}
metrics: [frame-hit@0.5:0.95, frame-hit@0.5, video-hit@0.5, frame-map@0.5, video-map@0.5, hours]
primary-metrics: [frame-hit@0.5:0.95, video-map@0.5]
labels: {budget: Labeled frames (%), 100: All frames, apu: APU}
chart:
  - {x: budget, where: {selector: [apu, ours]}, series: [selector, filling], reference: {budget: 100}}
  - {x: budget, where: {selector: [apu, ours]}, series: [selector, filling], gain-over: {selector: apu, filling: straight}}
claims:
  - says: Our selector and filling at 3% come within 0.02 of APU with MGW at 9%
    of: {selector: ours, filling: flow, budget: 3}
    not-below: {selector: apu, filling: straight, budget: 9}
    by: tolerance
  - says: At 3%, our selector and filling beat APU with MGW
    of: {selector: ours, filling: flow, budget: 3}
    above: {selector: apu, filling: straight, budget: 3}
  - says: At 3%, flow beats straight lines with either selector
    metric: frame-hit@0.5:0.95
    of: {filling: flow, budget: 3}
    above: {filling: straight, budget: 3}
    primary: {selector: ours}
  - says: At 3%, our selector beats APU with either filling
    metric: frame-hit@0.5:0.95
    of: {selector: ours, budget: 3}
    above: {selector: apu, budget: 3}
    primary: {filling: flow}
