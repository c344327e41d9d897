title: The data set and its proposals
source: Mettes & Snoek, IJCV 2019, Figure 5
report: {section: Mettes & Snoek, position: 104}
about: The table gives the test videos' mean best IoU of a proposal, and the share of proposals with an IoU above 0.5.
study: point-supervision
sweep:
  - {supervision: box}
metrics: [mabo, good-proposals]
picture: examples
paper:
  - dataset: ucf-sports
    note: From Section 6.2.
    rows:
      - {supervision: box, good-proposals: 0.07}
claims:
  - says: Most proposals overlap the action poorly
    metric: good-proposals
    below: 0.5
