sources:
  paper.txt: |
    Beaver dams and flood peaks on the River Ost: summary

    Two families of beavers were released into the upper Ost in 2018. By 2024 the population had grown to about 45 animals, which had built 28 dams.

    We compared 310 storms before and after the release. Peak flows at the village of Ostley were on average 23% lower afterwards, and arrived 50 minutes later. The effect was smaller in the largest storms. No change was seen in the neighbouring River Tane, which has no beavers.

    Frog spawn counts tripled. Trout numbers did not change significantly. Six hectares of farmland were waterlogged, and farmers received £38,000 in compensation.

    The study covers one catchment, and the results may not apply to lowland rivers. It was funded by the Westmere Water Company, and led by Dr Anika Sorley of Carrick University.

    Sorley said: "They do for nothing what we would do with concrete."
article: |
  # Beavers take the edge off a village's floods

  The best flood engineers in the Ost valley work nights and eat trees. Two families of beavers were set free there in 2018. Six years later there were about 45 of the animals, and they had put up 28 dams.

  Researchers at Carrick University looked at 310 storms from before and after the release. At Ostley, the river's peak flow was 23% lower on average. It also came 50 minutes later, which is time enough to move a car. The dams helped less in the biggest storms.

  The River Tane next door has no beavers, and showed no change.

  "They do for nothing what we would do with concrete," said Dr Anika Sorley, who led the study.

  ## Winners and losers

  Frogs have done well, with three times as much spawn. Trout seem not to mind either way.

  Farmers have more to complain about. Six hectares were left waterlogged, and they were paid £38,000 in compensation.

  The work, paid for by the Westmere Water Company, looked at a single catchment. Lowland rivers may behave differently.
slips:
  - [figure, they had put up 28 dams, they had put up 40 dams]
  - [misplaced, It also came 50 minutes later, It also came 50 minutes earlier]
  - [overstated, The dams helped less in the biggest storms, The dams prevented flooding even in the biggest storms]
