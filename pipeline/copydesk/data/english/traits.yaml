# Ways of writing that a house voice may never use. `does` completes "This sentence ...".

first-person:
  # In a question, as in a FAQ, it is the reader who speaks.
  pattern: '\b(?:I(?:''(?:m|ve|d|ll))?(?= [a-z])|[Mm]y|me|myself)\b(?![^.!?]{0,200}\?)'
  does: is in the first person
  fix: Take the writer out of it.
  finds: I think so.
  ignores: Can I park here?

we:
  pattern: '\b(?:[Ww]e|[Oo]urs?|us|[Ll]et''s)\b'
  does: speaks for a group
  fix: Name who is meant.
  finds: We left early.
  ignores: The US left.

you:
  pattern: '\b[Yy]ou(?:rs?|rself)?\b'
  does: addresses the reader
  fix: Put it in the third person.
  finds: Bring your coat.
  ignores: A young man.

contraction:
  pattern: '(?i)\b(?:\w+n''t|\w+''(?:re|ve|ll|m)|(?:it|that|there|here|what)''s)\b'
  does: uses a contraction
  fix: Spell the contraction out.
  finds: It isn't far.
  ignores: Ann's coat.

question:
  pattern: '\?(?!\w)'
  does: asks a question
  fix: State the point.
  finds: Is it far?
  ignores: See page?id now.

exclamation:
  pattern: '!(?!\w)'
  does: exclaims
  fix: End with a full stop.
  finds: It works!
  ignores: Use !important here.

semicolon:
  pattern: '; '
  does: uses a semicolon
  fix: Make two sentences.
  finds: It rained; we left.
  ignores: Use a;b here.

dash:
  pattern: '(?<!\d)(?<!\d )(?:—|--(?![a-z])|(?<=\w)--| [–-] )'
  does: uses a dash
  fix: Use a comma or a full stop.
  finds: It rained — we left.
  ignores: It ran 2019 – 2021.

emoji:
  pattern: '[\U0001f300-\U0001faff✨✅❤]'
  does: uses an emoji
  fix: Cut the emoji.
  finds: Done ✅
  ignores: Done.

casual:
  pattern: '(?i)\b(?:gonna|wanna|gotta|kinda|sorta|yeah|yep|nope|okay|wow|hey|omg|lol|guys|folks|stuff|awesome|super(?!-)|totally|honestly|basically|literally|crazy)\b'
  does: uses a chatty word
  fix: Use a neutral word, or none.
  finds: It is kinda far.
  ignores: A super-sized hall.

formal:
  pattern: '(?i)\b(?:moreover|furthermore|consequently|(?<!s )hence|thus(?! far)|thereby|therein|thereof|whereby|wherein|herein|hereby|heretofore|notwithstanding|aforementioned|pursuant|insofar)\b'
  does: uses a formal connective
  fix: Use a plain word, or none.
  finds: Moreover, it rained.
  ignores: It is dry thus far.

intensifier:
  pattern: '(?i)\b(?:really|truly|incredibly|absolutely|utterly|amazingly|insanely|profoundly)\b'
  does: leans on an intensifier
  fix: Cut the intensifier.
  finds: It is truly far.
  ignores: It is true.

long-words:
  pattern: '\b[a-z]{11,}(?:\W{1,3}(?:\w{1,10}\W{1,3}){0,3}[a-z]{11,}){3}'
  does: piles up long words
  fix: Use shorter words.
  finds: organisational transformation necessitates comprehensive change
  ignores: One comprehensive plan.
