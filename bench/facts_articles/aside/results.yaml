sources:
  notes.txt: |
    Halden Group plc: half-year results to 30 June

    Revenue fell 6% to £412.3m (H1 last year: £438.6m). Adjusted operating profit rose to £31.0m from £27.4m. Statutory loss before tax was £8.2m after £29m of restructuring charges.

    Online sales grew 14% and now make up 37% of the total. Store sales declined 15%. The group closed 22 stores, leaving 188, and expects to close up to 30 more by the end of next year.

    Net debt was £96m, down from £121m. The interim dividend is held at 2.1p.

    Sales in Ireland were flat. The German business was sold to Brauer AG in May for €40m.

    Chief executive Lena Fisk said: "We are a smaller business, and a better one." Finance director Omar Said will step down in December.

    Full-year adjusted profit is expected to be between £68m and £72m. Shares closed 9% higher at 143p.
article: |
  # Halden shrinks its way to better margins

  Investors like a turnaround story. On the evidence of its half-year figures, Halden Group may finally have one.

  The retailer's revenue slipped 6% to £412.3 million in the six months to June. Even so, adjusted operating profit climbed from £27.4 million to £31 million. The shares ended the day up 9% at 143p.

  ## Fewer shops, more clicks

  The shift to the web is gathering pace. Online sales were 14% higher and account for 37% of the business. Takings in stores dropped 15%.

  Halden shut 22 branches during the period and has 188 left. As many as 30 more could go by the end of next year. It also sold its German arm to Brauer AG in May, raising €40 million. Ireland went sideways.

  "We are a smaller business, and a better one," said chief executive Lena Fisk.

  ## The cost of change

  None of this comes cheap. Restructuring charges of £29 million pushed the group to a pre-tax loss of £8.2 million. Still, net debt has come down to £96 million. The interim dividend stays at 2.1p.

  Management expects adjusted profit of £68 million to £72 million for the full year. It will have to get there while replacing its finance director, Omar Said, who leaves in December. Christmas, as ever, will be the real test.
slips:
  - ["direction", "revenue slipped 6%", "revenue grew 6%"]
  - ["role", "sold its German arm to Brauer AG", "bought its German arm from Brauer AG"]
  - ["figure", "and has 188 left", "and has 168 left"]
