# Plain slips, and the house's choice of spelling. rules/proofreading/ finds them.
# A slip costs no points. One that is `required` holds the article until it is mended or waived.

- id: misspelling
  points: 0
  slip: true
  required: true
  detector: proofreading.spelling.misspelt_words
  why: A misspelling.
  fix: Correct the spelling.
  examples:
    match: [Teh hall is shut., It was a wierd and seperate case., It opens in Febuary.]
    no_match:
      - We met Jon Teh at the hall.
      - Sargent said no.
      - "\"We will recieve it,\" she wrote."
      - The sign read recieve [sic] here.
      - The suit was cut sur mesure.
      - Open recieve.py first.
      - "# An Hour With David Tennant"
    suggested:
      We will recieve it in teh hall.: We will receive it in the hall.
      "# Council Aproves New Libary": "# Council Approves New Library"
      Definately, it is shut.: Definitely, it is shut.

- id: doubled-word
  points: 0
  slip: true
  required: true
  detector: proofreading.words.doubled_words
  why: A word is typed twice.
  fix: Cut one.
  examples:
    match: [The council council met., It opens in in May.]
    no_match:
      - She had had enough, and said that that was that.
      - It was very very cold in Walla Walla.
      - What it is is a shed.
      - The people we spoke to to get the story left.
      - They gave the dog dog food.
    suggested:
      The the hall is shut.: The hall is shut.
      We went to to the hall.: We went to the hall.

- id: a-or-an
  points: 0
  slip: true
  required: true
  detector: proofreading.words.wrong_articles
  why: “A” goes before the sound of a consonant, and “an” before that of a vowel.
  fix: Use the other one, unless another word was meant.
  examples:
    match: [It is a 8-hour day.]
    no_match:
      - It is an hour to a university, a one-off for an MP and a European.
      - It was an historic day for a SQL user and an SQL user.
      - Plan A is off, and vitamin a improves nothing.
      - If a is even, add a and b.
      - It is an npm package.
    suggested:
      She ate a apple in an big hall.: She ate an apple in a big hall.
      A engineer took a hour.: An engineer took an hour.

- id: impossible-date
  points: 0
  slip: true
  required: true
  for_a_person: true
  detector: proofreading.dates.impossible_dates
  why: There is no such date.
  fix: Check the date against your sources.
  examples:
    match: [It opens on 31 February., "It shut on February 29, 2023.", It is due on 2025-04-31., It ends on Sept. 31.]
    no_match: [It shut on 29 February 2024., It falls on 29 February., In June 31 people left., The 45 March hares ran.]

- id: wrong-weekday
  points: 0
  slip: true
  required: true
  for_a_person: true
  detector: proofreading.dates.wrong_weekdays
  why: The date falls on another day of the week.
  fix: Check which is right, the day or the date.
  examples:
    match: [It opens on Tuesday 3 March 2025., "---\ndate: 2025-02-20\n---\nIt opens on Friday, March 3."]
    no_match:
      - It opens on Monday, March 3, 2025.
      - It opens on Friday 3 March.
      - "---\ndate: 2025-03-10\n---\nLast year's fair opened on Saturday 16 March."
      - It runs on Saturday and Sunday, May 4 and 5, 2024.
    suggested:
      It opens on Tuesday 3 March 2025.: It opens on Monday 3 March 2025.

- id: unclosed-mark
  points: 0
  slip: true
  required: true
  detector: proofreading.marks.unclosed_marks
  why: A quote mark or a bracket has no partner.
  fix: Close it, or take it out.
  examples:
    match:
      - "\"It is shut, she said."
      - The hall (built in 1820 is shut.
      - “It is shut, she said.
      - The hall built in 1820) is shut.
    no_match:
      - "\"It is shut.\n\n\"It will stay shut,\" she said."
      - The 12" pipe burst :( and we left :)
      - "Do this: 1) stop, and b) wait."
      - It lies in [0, 1).

- id: name-spelled-two-ways
  points: 0
  slip: true
  required: true
  for_a_person: true
  detector: proofreading.spelling.names_spelled_two_ways
  why: One name is spelled in two ways.
  fix: Check which is right, and use it throughout.
  examples:
    match: [We met Ann Okafor at six. Later Ms Okafur left., We met Philip Jones and then Phillip Jones again.]
    no_match:
      - We flew from Ireland to Iceland.
      - We met Ann Okafor and Ben Okafur.
      - We met Mario Rossi and Maria Rossi.
      - We met the Okafors and Ann Okafor.

- id: term-spelled-two-ways
  points: 0
  slip: true
  detector: proofreading.spelling.terms_spelled_two_ways
  why: One term is spelled in two ways.
  fix: Choose one, and use it throughout.
  examples:
    match: [Send an e-mail or read your email., It is on GitHub and we like Github.]
    no_match: [They re-sign or they resign., We set up a set-up.]

- id: mixed-spelling
  points: 0
  slip: true
  detector: proofreading.spelling.mixed_spellings
  why: One word has both its British and its American spelling.
  fix: Choose one. `tells.spelling` makes the choice for every article.
  examples:
    match: [The colour of the door is the color of the wall.]
    no_match: [The meter is a metre high., The colour is at the center.]

- id: british-spelling
  points: 1
  slip: true
  detector: proofreading.spelling.not_british
  why: The house uses British spelling.
  fix: Use the British spelling.
  examples:
    no_match: [The program reads the meter at the World Trade Center., "\"A fine color,\" she said."]
    fixed:
      The sky was gray.: The sky was grey.
      We traveled ten kilometers to the harbor.: We travelled ten kilometres to the harbour.

- id: american-spelling
  points: 1
  slip: true
  detector: proofreading.spelling.not_american
  why: The house uses American spelling.
  fix: Use the American spelling.
  examples:
    no_match: [The dialogue in the analyses pleased the Labour Party., Labour won the seat.]
    fixed:
      We organised a programme at the theatre.: We organized a program at the theater.
