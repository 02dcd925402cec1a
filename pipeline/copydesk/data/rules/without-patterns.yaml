# Rules with no patterns, which a gate applies in its own code: the voice check in rules/voice/,
# and the others in gates/judge/.

- id: house-voice
  points: 1
  why: The sentence is unlike those in the profile that `copydesk learn voice` built.
  fix: Each finding says how it differs.

- id: repeated-sentence
  category: structure
  points: 3
  why: The article has already said this, word for word.
  fix: Cut one of the two, or add what is new here.

- id: empty-section
  category: structure
  points: 3
  why: Nothing stands under this heading.
  fix: Write the section, or remove its heading.

- id: cut-off
  category: structure
  points: 6
  why: The article stops in the middle of a sentence.
  fix: Finish the sentence, and check that nothing after it was lost.

- id: unsourced-statistic
  category: sourcing
  points: 6
  why: A survey-style statistic with no link and no named source.
  fix: Say who measured it and link to their report, or cut the figure.

- id: empty-link
  category: sourcing
  points: 3
  why: This link has no address.
  fix: Fill in the address, or remove the link.

- id: broken-link
  category: sourcing
  points: 0
  why: This link names a missing file or anchor, or its address is malformed.
  fix: Correct the address, or remove the link.
