title: Video object segmentation
source: Rana & Rawat, NeurIPS 2022, slide "Performance on YouTube-VOS"
report: {section: Rana & Rawat, position: 206}
about: >-
  The same loop for segmenting an object whose first mask is given. Overall is the mean of J and F, over seen and unseen
  categories where the data set has both. Two baselines train nothing: first-mask copies the given mask, blind to the
  video, and carried-mask moves it by optical flow.
study: sparse-segmentation
sweep:
  - {selector: [random, a-star, g-star, apu], budget: [10, 20, 30]}
  - {budget: 100}
  - {segmenter: [first-mask, carried-mask]}
metrics: [overall, j, f, j-seen, j-unseen, f-seen, f-unseen]
labels: {budget: Labeled frames (%), apu: APU, g-star: G*, a-star: A*, overall: Mean of J and F}
chart:
  - {x: budget, y: overall, where: {selector: [random, a-star, g-star, apu]}, reference: {segmenter: [first-mask, carried-mask]}}
  - {x: budget, y: overall, where: {selector: [a-star, g-star, apu]}, gain-over: {selector: random}}
paper:
  - dataset: youtube-vos
    note: The four parts of A* at 10% average 0.247, not the printed 0.301.
    rows:
      - {selector: random, budget: [10, 20, 30], overall: [0.284, 0.423, 0.425], j-seen: [0.291, 0.429, 0.438], j-unseen: [0.258, 0.385, 0.386], f-seen: [0.302, 0.443, 0.450], f-unseen: [0.284, 0.435, 0.427]}
      - {selector: a-star, budget: [10, 20, 30], overall: [0.301, 0.456, 0.472], j-seen: [0.315, 0.454, 0.476], j-unseen: [0.267, 0.434, 0.479], f-seen: [0.228, 0.467, 0.488], f-unseen: [0.176, 0.468, 0.446]}
      - {selector: g-star, budget: [10, 20, 30], overall: [0.279, 0.451, 0.488], j-seen: [0.285, 0.508, 0.485], j-unseen: [0.248, 0.420, 0.466], f-seen: [0.297, 0.421, 0.498], f-unseen: [0.287, 0.455, 0.504]}
      - {selector: apu, budget: [10, 20, 30], overall: [0.317, 0.586, 0.667], j-seen: [0.336, 0.582, 0.667], j-unseen: [0.278, 0.543, 0.615], f-seen: [0.352, 0.606, 0.691], f-unseen: [0.301, 0.609, 0.697]}
claims:
  - says: APU beats the other selectors at every budget
    metric: overall
    of: {selector: apu}
    above: {selector: [random, a-star, g-star]}
    primary: {selector: random, budget: 10}
    published: {youtube-vos: 0.033}
  - says: APU gains from round to round
    metric: overall
    of: {selector: apu}
    rising: budget
    published: {youtube-vos: 0.350}
  - says: With 30% of the frames, APU beats copying the first mask by 0.20
    metric: overall
    of: {selector: apu, budget: 30}
    above: {segmenter: first-mask}
    by: 0.2
