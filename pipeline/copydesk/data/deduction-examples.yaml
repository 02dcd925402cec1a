# Worked examples for a model that makes deductions. A deduction is shown only if the rubric has
# its category. The tests find every quote in its passage.
- passage: >-
    The ferry will run until ten from May. This isn't about a timetable. It's about belonging.
    Fares stay as they are, reflecting the island's enduring spirit of fairness.
  deductions:
    - quote: This isn't about a timetable. It's about belonging.
      why: It denies what nobody claimed in order to announce a moral, and adds no fact.
      fix: Cut both sentences.
      category: hard_tells
      points: 5
    - quote: ", reflecting the island's enduring spirit of fairness"
      why: A trailing comment gives a plain fact a significance that nothing supports.
      fix: End the sentence at "are".
      category: hard_tells
      points: 4

- passage: >-
    Honestly, I thought the loaf was ruined. The starter had sat in the car all day, and it smelled
    of nail polish. I fed it twice anyway, and by Sunday it had climbed out of the jar.
  deductions: []
  because: The chatty opening is this writer's voice, and every sentence tells something.

- passage: >-
    The Orla 2 weighs 290 grams and folds flat. It elevates every commute into an effortless escape.
    Observers agree that buyers now expect more.
  deductions:
    - quote: It elevates every commute into an effortless escape.
      why: It is advertising copy, and says nothing about the product.
      fix: Cut the sentence.
      category: voice
      points: 4
    - quote: Observers agree that buyers now expect more.
      why: It leans on observers who are never named.
      fix: Cut the sentence.
      category: sourcing
      points: 3

- passage: >-
    The pump did not fail; its fuse did, the inspector's report says. Repairs to the valves, seals
    and wiring may take until June. "It has been a real journey for all of us," the manager said.
  deductions: []
  because: >-
    The contrast corrects something that a reader could believe, the three items are real, the
    hedge is honest, and the stock phrase is the manager's.
