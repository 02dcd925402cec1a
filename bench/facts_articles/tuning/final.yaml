sources:
  notes.txt: |
    County Cup final, Sat, Weir Park. Att 6,412 (record)

    Ashcombe 3 Bexley Rovers 2 aet. 2-2 at 90.
    Rovers 2-0 up at HT: Dunne 12, Achebe 38 (pen).
    Ashcombe: Mara Quill 61, 88; sub Jess Tolan 114 header.
    Rovers capt. Erin Shaw sent off 73, second yellow.
    Ashcombe keeper Lin Wu saved pen from Achebe 119.
    Ashcombe's first cup since 1998. Lost last two finals. Rovers were holders.
    Quill, 19, 27 goals this season. Scouts from City reportedly watching.
    Tolan just back from 10 months out, knee.
    Manager Bea Norris: "I told them at half-time that they had nothing left to fear."
    Rovers boss Kit Palmer: "The red card changed everything." Won't appeal.
    Prize £15,000, going on floodlights. Parade Monday 6pm.
article: |
  # Ashcombe roar back to lift the County Cup

  At the interval it looked all over. By dusk, Ashcombe were dancing on the Weir Park pitch with their first cup since 1998.

  They beat the holders, Bexley Rovers, 3-2 after extra time. A record crowd of 6,412 saw it.

  ## A game of two halves

  Rovers were ruthless early on. Dunne struck after 12 minutes, and Achebe doubled the lead from the spot before the break. Ashcombe, beaten in the last two finals, seemed doomed to a third defeat.

  "I told them at half-time that they had nothing left to fear," said their manager, Bea Norris.

  Mara Quill took her at her word. The 19-year-old pulled one back just after the hour. Then Rovers captain Erin Shaw was dismissed for a second booking. Quill levelled with two minutes left, her 27th goal of the season. City scouts are said to have been watching.

  ## Late drama

  The winner came from an unlikely source. Substitute Jess Tolan, out for ten months with a knee injury, headed home in the 114th minute. There was still time for Lin Wu to save a penalty from Achebe.

  "The red card changed everything," said Rovers boss Kit Palmer, who does not plan to appeal.

  The £15,000 prize will pay for floodlights. A parade is set for Monday evening. Few in the town will miss it.
slips:
  - ["name", "Rovers captain Erin Shaw", "Rovers captain Jess Tolan"]
  - ["word", "with a knee injury", "with an ankle injury"]
  - ["figure", "crowd of 6,412", "crowd of 6,142"]
