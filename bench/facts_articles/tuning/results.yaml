sources:
  statement.md: |
    # Brightwell Foods plc: results for the year to 31 March 2026

    | | 2026 | 2025 |
    |---|---|---|
    | Revenue | £612m | £574m |
    | Operating profit | £41.3m | £47.9m |
    | Net debt | £88m | £102m |
    | Employees | 3,150 | 3,020 |

    Revenue rose 6.6%, helped by the acquisition of Fenland Bakeries for £34m in July. Operating profit fell 14% because of higher cocoa and energy costs. Sales in Ireland grew 12%, while sales in France dropped 5%.

    The board proposes a final dividend of 7.2p, unchanged. The Corby factory will close in October with the loss of 140 jobs. We do not plan further price increases this year.

    We expect revenue growth of 3% to 5% next year.

    Chief executive Alan Whitcombe said: "This was a hard year for anyone who buys cocoa. We chose to protect our customers first."

    Finance director Sunita Rao will step down in December and be succeeded by Peter Lindqvist, who joins from Norvale.
article: |
  # Brightwell profit falls 14% as cocoa bites

  Selling more and earning less is an uncomfortable place to be. Brightwell Foods reported revenue of £612 million for the year to March, up 6.6%, but operating profit slid to £41.3 million from £47.9 million.

  The company blamed higher cocoa and energy costs. "This was a hard year for anyone who buys cocoa," chief executive Alan Whitcombe said.

  | Measure | 2026 | 2025 |
  |---|---|---|
  | Revenue | £612m | £574m |
  | Net debt | £88m | £102m |
  | Employees | 3,150 | 3,020 |

  Part of the growth was bought. Brightwell acquired Fenland Bakeries for £34 million in July. Abroad, the picture was mixed: Irish sales climbed 12%, while sales in France fell 5%.

  The squeeze has consequences. The Corby factory will shut in October, costing 140 jobs. Shoppers get off more lightly, since the company does not plan further price increases this year. The final dividend is held at 7.2p.

  There is change at the top, too. Peter Lindqvist will succeed Sunita Rao as finance director in December.

  Management expects revenue to grow by 3% to 5% next year. Investors will want to see margins follow.
slips:
  - [cell, "| £88m | £102m", "| £98m | £102m"]
  - [misplaced, to £41.3 million from £47.9 million, to £47.9 million from £41.3 million]
  - [unit, £34 million in, £34 billion in]
  - [date, shut in October, shut in November]
  - [direction, France fell 5%, France rose 5%]
  - [negation, does not plan further, plans further]
  - [roles, Peter Lindqvist will succeed Sunita Rao, Sunita Rao will succeed Peter Lindqvist]
  - [name, The Corby factory, The Kettering factory]
  - [headline, profit falls 14%, profit rises 14%]
  - [word, cocoa and energy costs, cocoa and labour costs]
