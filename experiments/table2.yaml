title: The full method
source: Mettes & Snoek, IJCV 2019, Table 2
report: {section: Mettes & Snoek, position: 114}
about: >-
  Points with the cue that has the highest weight and the temporal pseudo-point, against this product's own baselines.
  Other works' rows are as published. On the demo set, person boxes are simulated.
study: point-supervision
sweep:
  - {supervision: [box, video-label, point], cue: none, temporal: none}
  - {supervision: point, cue: selected, temporal: extent}
metrics: [auc@0.2, video-map@0.2, video-map@0.5, hours]
chart:
  - {kind: bars, y: [video-map@0.2, video-map@0.5]}
  - {kind: bars, y: [video-map@0.2, video-map@0.5], gain-over: {supervision: point, cue: none}}
paper:
  - dataset: ucf-sports
    rows:
      - {work: Lan et al. 2011, supervision: box, auc@0.2: 0.380}
      - {work: Tian et al. 2013, supervision: box, auc@0.2: 0.420}
      - {work: Wang et al. 2014, supervision: box, auc@0.2: 0.470}
      - {work: Jain et al. 2014, supervision: box, auc@0.2: 0.520}
      - {work: van Gemert et al. 2015, supervision: box, auc@0.2: 0.546}
      - {work: Soomro et al. 2015, supervision: box, auc@0.2: 0.550}
      - {work: Gkioxari & Malik 2015, supervision: box, auc@0.2: 0.559}
      - {work: Weinzaepfel et al. 2015, supervision: box, auc@0.2: 0.559}
      - {work: Jain et al. 2017, supervision: box, auc@0.2: 0.570}
      - {work: Hou et al. 2017, supervision: box, auc@0.2: 0.580}
      - {work: Jain et al. 2015, supervision: zero-shot, auc@0.2: 0.232}
      - {work: Mettes & Snoek 2017, supervision: zero-shot, auc@0.2: 0.393}
      - {work: Soomro & Shah 2017, supervision: unsupervised, auc@0.2: 0.450}
      - {work: Cinbis et al. 2017, supervision: video label, auc@0.2: 0.278}
      - {work: Chen & Corso 2015, supervision: video label, auc@0.2: 0.530}
      - {work: Mettes et al. 2017, supervision: video label, auc@0.2: 0.556}
      - {work: Mettes et al. 2016, supervision: point, auc@0.2: 0.545}
      - {supervision: point, cue: selected, temporal: extent, auc@0.2: 0.598}
  - dataset: ucf101-24
    note: The paper's text gives Mettes et al. 2017 as 0.351.
    rows:
      - {work: van Gemert et al. 2015, supervision: box, video-map@0.2: 0.345}
      - {work: Weinzaepfel et al. 2015, supervision: box, video-map@0.2: 0.468}
      - {work: Jain et al. 2017, supervision: box, video-map@0.2: 0.475}
      - {work: Hou et al. 2017, supervision: box, video-map@0.2: 0.471}
      - {work: Saha et al. 2017, supervision: box, video-map@0.2: 0.631}
      - {work: Yang et al. 2017, supervision: box, video-map@0.2: 0.735}
      - {work: Kalogeiton et al. 2017, supervision: box, video-map@0.2: 0.772}
      - {work: Sharma et al. 2015, supervision: video label, video-map@0.2: 0.055}
      - {work: Cinbis et al. 2017, supervision: video label, video-map@0.2: 0.136}
      - {work: Li et al. 2018, supervision: video label, video-map@0.2: 0.369}
      - {work: Mettes et al. 2017, supervision: video label, video-map@0.2: 0.374}
      - {work: Mettes et al. 2016, supervision: point, video-map@0.2: 0.348}
      - {supervision: point, cue: selected, temporal: extent, video-map@0.2: 0.418}
  - dataset: hollywood2tubes
    rows:
      - {work: Cinbis et al. 2017, supervision: video label, video-map@0.2: 0.009}
      - {work: Mettes et al. 2017, supervision: video label, video-map@0.2: 0.172}
      - {work: Mettes et al. 2016, supervision: point, video-map@0.2: 0.143}
      - {supervision: point, cue: selected, temporal: extent, video-map@0.2: 0.178}
claims:
  - says: The full method beats video labels
    metric: video-map@0.2
    of: {cue: selected}
    above: {supervision: video-label}
  - says: The full method beats points without pseudo-points
    metric: video-map@0.2
    of: {cue: selected}
    above: {supervision: point, cue: none}
    published: {ucf101-24: 0.025}
  - says: The full method beats boxes with the same proposals and features
    metric: video-map@0.2
    of: {cue: selected}
    above: {supervision: box}
    published: {ucf101-24: 0.019}
