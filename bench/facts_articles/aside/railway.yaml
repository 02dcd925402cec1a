sources:
  history.md: |
    # The Corve Valley Railway

    The line was authorised in 1864 and opened on 3 June 1869. It ran for 14 miles from Stanton to Bridgewell, with five stations. The engineer was Thomas Garrick, who died a year before it was finished.

    Limestone was the main traffic. At the peak, in 1911, the line carried 220,000 tons. Passenger trains never made a profit, and were withdrawn in 1951. Goods trains lasted until 1963.

    ## Revival

    A preservation society was formed in 1987 by a dozen enthusiasts. It has relaid four miles of track. The society has 1,350 members, of whom about 120 volunteer regularly. It owns three steam engines; only one is in working order.

    The Hope viaduct, which has nine arches, is unsafe and closed to walkers. Repairs are estimated at £1.8 million. The society has raised £640,000.

    Trains run at weekends from Easter to October. A return costs £16. Dogs travel free.

    Chairman Ruth Abney said: "We will reach Bridgewell, though perhaps not in my time."
article: |
  # The slow return of the Corve Valley line

  You smell the Corve Valley Railway before you see it. On weekends between Easter and October, coal smoke drifts over the hedges much as it did when the line opened in 1869.

  Its engineer, Thomas Garrick, did not live to see that day. His route covered 14 miles between Stanton and Bridgewell and served five stations.

  Stone paid the bills. In 1911, its best year, the railway moved 220,000 tons of limestone. People were another matter, and the passenger service always lost money. It ended in 1951, and the last goods train followed in 1963.

  ## Four miles and counting

  Twelve enthusiasts started the rescue in 1987. Today the society has 1,350 members and four miles of track. Just one of its three steam engines works.

  The obstacle is the Hope viaduct. Its nine arches are unsafe, and walkers are kept off. Mending it is likely to cost £1.8 million, and £640,000 has been raised so far.

  "We will reach Bridgewell, though perhaps not in my time," said Ruth Abney, who chairs the society.

  A return ticket is £16. Bring the dog, who rides for nothing.
slips:
  - [date, It ended in 1951, It ended in 1957]
  - [word, tons of limestone, tons of coal]
  - [invented, Stone paid the bills., Queen Victoria travelled on it in 1875.]
