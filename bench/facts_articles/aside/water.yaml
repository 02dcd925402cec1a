sources:
  notes.txt: |
    Notes - Ellerby Water briefing, Tues 11 March

    Hosepipe ban from 1 April, covers 640,000 homes in Ellerby + Dunmoor. Businesses exempt for now.
    Reservoirs 54% full (norm for March 91%). Scar Top lowest, 38%.
    Driest winter since 1976. Rain Nov-Feb 142mm vs avg 355mm.
    Fine up to £1,000. Nobody prosecuted in the 2022 ban.
    Blue badge holders can still use hose. Watering cans OK.
    Leaks: co. loses 118m litres/day, down from 131m two yrs ago. Target 100m by 2030.
    Bills going up 19% in April, avg £512.
    CEO Martin Okafor: "We did not take this decision lightly." Got £210k bonus last yr.
    Ruth Kemp, River Lode Trust: "Customers are paying for thirty years of neglect."
    New reservoir at Fenny Cross proposed, no planning permission yet, 2036 earliest.
    Met Office: dry spring more likely than wet.
    Ban shd save approx 5% of demand.
article: |
  # Hosepipe ban for 640,000 homes after dry winter

  Put the sprinkler back in the shed. From 1 April, households across Ellerby and Dunmoor will be barred from using hosepipes, the local water company announced on Tuesday. Businesses are exempt for the time being.

  ## Why now?

  The short answer is that it has barely rained. Just 142mm fell between November and February, against a usual 355mm. That made it the driest winter since 1976. Reservoirs that would normally be 91% full in March stand at 54%. Scar Top is in the worst shape, at 38%.

  Relief may be some way off. Forecasters think a dry spring is more likely than a wet one.

  "We did not take this decision lightly," said chief executive Martin Okafor. The company hopes the restrictions will trim demand by around 5%.

  ## What you can and cannot do

  Gardeners need not despair. Watering cans are still allowed, and blue badge holders may carry on using a hose. Anyone else who does so risks a fine of up to £1,000. In practice that is a remote threat, as no one was taken to court during the last ban in 2022.

  ## A question of trust

  The timing is awkward. Bills rise by 19% in the same month, taking the average to £512. Meanwhile the network leaks 118 million litres every day. That is an improvement on two years ago, but well short of the 2030 target.

  Campaigners are unimpressed. "Customers are paying for thirty years of neglect," said Ruth Kemp of the River Lode Trust. Mr Okafor's £210,000 bonus has not helped.

  A new reservoir has been proposed at Fenny Cross. It has yet to win planning permission, and would not open before 2036. Until then, every drop counts.
slips:
  - ["figure", "stand at 54%", "stand at 45%"]
  - ["negation", "Businesses are exempt for the time being", "Businesses are covered as well"]
  - ["status", "It has yet to win planning permission, and would", "It won planning permission last year, but would"]
