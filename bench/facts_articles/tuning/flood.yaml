sources:
  notes.txt: |
    FLOOD - Sat night / Sun morning, Ashcombe

    River Lenn peaked at 4.7 metres at 3am Sunday, highest since 1968 (Environment Agency).
    82 mm of rain in 12 hrs.
    About 230 homes flooded, mostly Mill Lane and Tanner's Row. 600 people evacuated to St Bede's school.
    No deaths. Two firefighters treated for hypothermia.
    A46 bridge closed until at least Wednesday. Trains running normally.
    Police have arrested a 34-year-old man on suspicion of looting.
    Flood wall (£9m) approved in 2021 but not started. Agency says a blocked culvert may have made things worse.
    Council hardship grant: £500 per household, £2,500 per business.

    Fire chief Karen Doyle: "We pulled 47 people out by boat, and I have never seen water rise so fast."
    Baker Yusuf Demir, Mill Lane, lost both ovens: "Twenty years of work went in twenty minutes."
article: |
  # 230 homes flooded as the Lenn bursts its banks

  Ashcombe woke to brown water and sirens. About 230 homes were flooded after 82 mm of rain fell in 12 hours, and 600 people were evacuated to St Bede's school.

  The River Lenn peaked at 4.7 metres at 3am on Sunday, its highest level since 1968, according to the Environment Agency. Nobody died, but two firefighters were treated for hypothermia.

  "We pulled 47 people out by boat," said fire chief Karen Doyle.

  On Mill Lane the damage is plain to see. Yusuf Demir, a baker, lost both his ovens. "Twenty years of work went in twenty minutes," he said.

  Anger is already building. A £9 million flood wall was approved in 2021, but work has not started. The agency says a blocked culvert may have made things worse.

  The A46 bridge is closed until at least Wednesday. Trains are running normally. Police have arrested a 34-year-old man on suspicion of looting.

  Households can claim a hardship grant of £500, and businesses £2,500. For many, that will barely cover the carpets.
slips:
  - [figure, since 1968, since 1986]
  - [misplaced, and 600 people, and 230 people]
  - [unit, at 4.7 metres, at 4.7 feet]
  - [speaker, said fire chief Karen Doyle, said baker Yusuf Demir]
  - [hedge, may have made, made]
  - [negation, Trains are running, Trains are not running]
  - [figure, but two firefighters, but five firefighters]
  - [date, at 3am, at 5am]
  - [direction, bridge is closed, bridge is open]
  - [invention, Anger is already building., "Anger is already building. The mayor, Gareth Pryce, resigned on Monday."]
