# Habits of punctuation, rhythm and layout.

- id: paired-dash
  category: micro_patterns
  points: 2.5
  weak: true
  pool: rhetoric
  habit: true
  in_names: true
  detector: rhythm.paired_dashes
  why: An aside between dashes, a habit that soon shows.
  fix: Use commas or brackets, or give the aside its own sentence.
  examples:
    match: [The owner—old Mr. Tilt—was out., "The fox—what else could it be?—ran."]
    no_match: [The 9–5 shift—the usual one.]
    suggested:
      Three crops—oats, peas and rye—are grown here.: Three crops (oats, peas and rye) are grown here.
      The mill—built in 1820—still turns.: The mill—built in 1820—still turns.

- id: dash
  category: micro_patterns
  points: 1.5
  weak: true
  pool: rhetoric
  habit: true
  in_names: true
  detector: rhythm.lone_dashes
  why: A dash for dramatic pause, a habit that soon shows.
  fix: Use a comma, a colon or a full stop.
  examples:
    match: [She had one aim—to win.]
    no_match: [It is open 9–5., "- Oats — a hardy crop"]
    suggested:
      It was late—but it came.: It was late, but it came.
      The lock isn't broken—it sticks.: The lock isn't broken—it sticks.

- id: triad
  category: micro_patterns
  points: 1.25
  weak: true
  habit: true
  human_rate: 5
  detector: detectors.triads
  why: Things come in threes here more often than facts do.
  fix: Keep the item that matters, or give the real number of them.
  examples:
    match: ["It is fast, simple, and reliable."]
    no_match:
      - We grow oats, peas, rye, and barley.
      - Ann, Bo, and Cy came.
      - It left at six, with mail and eggs.
      - Ask the price, though, and you'll see.

- id: even-rhythm
  category: micro_patterns
  points: 2
  habit: true
  in_names: true
  detector: rhythm.even_rhythm
  why: This sentence opens a run of seven or more of almost the same length.
  fix: Join two of them, or cut one short.
  examples:
    match:
      - The team met on Monday to plan the work for the coming month. They agreed to repair the roof before the worst of the rain. A local firm will supply the slates at a fair price per ton. The work should take about three weeks if the weather holds up. Members can follow the progress on the board by the front door. The hall will stay open for most of the usual classes. Any changes to the times will be posted a full week ahead.
    no_match: [It rained. We stayed in and played cards until the lamp ran out of oil. Nobody won.]

- id: bold-labels
  category: structure
  points: 2.5
  weak: true
  habit: true
  in_names: true
  detector: detectors.bold_labels
  why: The bold label only says what its own item says next.
  fix: Drop the label, or make the item add something to it.
  examples:
    match: ["- **Faster loading:** pages now load faster, and loading is smooth"]
    no_match: ["- **Speed:** it is quick\n- **Low cost:** it is £4\n- **Size:** it is small"]

- id: scattered-bold
  category: structure
  points: 1.25
  weak: true
  habit: true
  in_names: true
  detector: detectors.scattered_bold
  why: Three or more bold phrases in one paragraph leave nothing standing out.
  fix: Keep the bold for the one phrase that a reader must not miss.
  examples:
    match: ["It is **quick**, it is **cheap** and it **works** well."]
    no_match: [Do **not** open the valve.]

- id: emoji-bullets
  category: structure
  points: 2
  habit: true
  in_names: true
  detector: detectors.emoji_bullets
  why: Emoji decorate the start of several list items or paragraphs.
  fix: Remove the emoji.
  examples:
    match: ["- 🚀 Launch\n- 💡 Ideas\n- ✅ Results"]
    no_match: ["- 🌱 Sow\n- Water"]

- id: emoji-heading
  category: structure
  points: 2
  habit: true
  in_names: true
  detector: detectors.emoji_headings
  why: An emoji decorates a heading.
  fix: Remove the emoji.
  examples:
    match: ["## 🚀 Launch", "## Feed the starter 🍞"]
    no_match: [The beans are up 🎉]
    suggested:
      "## 🚀 Launch\n\n## ✅ Oats\n\n- 🔥 Vindaloo": "## Launch\n\n## ✅ Oats\n\n- 🔥 Vindaloo"

- id: stock-heading
  category: structure
  points: 2.5
  weak: true
  habit: true
  in_names: true
  why: A heading that would fit any article.
  fix: Make the heading say what the section says.
  patterns:
    - |-
      ^(key takeaways?|final thoughts|the bottom line|why (it|this) matters|the road ahead|
      the big(ger)? picture|challenges and (opportunities|future \w+)|future (outlook|prospects)):?{last}
    - ^((legacy|impact|reception|context) and )?(broader |cultural |historical |lasting )?(significance|notability|impact and legacy|legacy and impact)( and \w+( \w+)?)?{last}
    - |-
      ^(wrapping (it )?up|closing thoughts|looking (ahead|forward)|the (path|way) forward|the takeaway):?{last}|
      ^why {phrase} matters?{last}|^the (future|rise|power|importance) of {phrase}{last}
  examples:
    match: ["## Key Takeaways"]
    no_match: ["## Opening hours"]
