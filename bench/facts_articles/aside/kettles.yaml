sources:
  tests.md: |
    # Kettle tests

    Each boiled one litre from 15°C, ten times.

    | Model | Price | Boil time | Noise | Capacity |
    |---|---|---|---|---|
    | Arden Swift | £45 | 128 seconds | 68 dB | 1.7 litres |
    | Bexley Hush | £79 | 151 seconds | 54 dB | 1.5 litres |
    | Corrin Basic | £14 | 187 seconds | 66 dB | 1.7 litres |

    The Arden has a minimum fill of 250 ml. Its lid sticks. The warranty is two years.
    The Bexley has five temperature settings and keeps water warm for 30 minutes. The outside stays cool. It weighs 1.6 kg empty, the heaviest of the three.
    The Corrin is plastic, and the first few boils tasted of it. It has no limescale filter. It drips when poured quickly.
article: |
  # Three kettles, thirty boils

  A kettle has one job. We timed three of them heating a litre of water, ten times each, and listened while they did it.

  | Model | Price | Boil time |
  |---|---|---|
  | Arden Swift | £45 | 128 seconds |
  | Bexley Hush | £79 | 151 seconds |
  | Corrin Basic | £14 | 187 seconds |

  ## The quick one

  The Arden Swift was the fastest, and also the loudest. You can boil as little as 250 ml, which is about one mug. Our only complaint is a lid that sticks. It is guaranteed for two years.

  ## The quiet one

  At 54 dB, the Bexley Hush will not drown the radio. It offers five temperatures and will keep water warm for 30 minutes. The body stays cool to the touch. At 1.6 kg, though, it is the heaviest here.

  ## The cheap one

  The Corrin Basic costs less than a round of drinks. The first few cups tasted of plastic, and there is no limescale filter. Pour slowly, or it drips.
slips:
  - [cell, "| £79 | 151 seconds", "| £69 | 151 seconds"]
  - [unit, warm for 30 minutes, warm for 30 hours]
  - [comparison, it is the heaviest here, it is the lightest here]
