# What a chat window or a template left behind. A hard fail zeroes the score, so those patterns
# hold only what no writer would put in an article on purpose.

- id: chatbot-residue
  category: hard_tells
  points: 10
  hard_fail: chatbot_residue
  quote: sentence
  in_names: true
  why: A chatbot said this to its user; it is not part of the article.
  fix: Delete it, and check the text around it for more.
  replace:
    ? |-
      (?<![\s\S])(certainly|sure|of course|absolutely|sure thing)! (here's|here is|below is) (an?|the|your)
      ({word} ){0,4}{piece}( [^.!?:\n\d]{1,120})?:{last}
    : ""
    ? |-
      (?<![^\n])(i hope (this|that) helps[.!] )?let me know if you('d| would) like me to
      (shorten|expand|rewrite|revise) (it|this)( (article|draft|post))?( further)?[.!]{last}
    : ""
  patterns:
    - as an? (ai|artificial intelligence|large language model)( language model| model| assistant)?,? i
    - ^as an ai language model,(?= (my|it)\b)
    - i('m| am) (just |only )?an ai (language model|assistant)
    - (as of|since|up to|beyond) my (last |latest |most recent )?(knowledge|training) (update|cut-?off|data)
    - as of my last update|my (knowledge|training) cut-?off
    - i (don't|do not|cannot|can't) (have access to real-time|browse the (internet|web))
    - ^i('m| am) sorry, but i (can't|cannot|am unable to) (assist|help|fulfill?|comply) (with )?(that|this)
    - ^(certainly|sure|of course|absolutely|sure thing)[!,.] (here's|here is|here are|below is) ({word} ){0,5}{piece}
    - ^(certainly|absolutely)! (here's|here is|here are|below is|i'd be happy|i can help)
    - ^(here's|here is) (an?|the|your) (revised|rewritten|polished|\d+-word) ({word} ){0,2}{piece}(?= (of your|you)| about| on |:\n)
    - ^(please |just |feel free to )?let me know if you('d| would)? (like|want|need) me to {revise}(?! your?\b)
    - ^(would you like|do you want) me to {revise}(?! your?\b)
    - ^i hope (this|that) helps[.!] (please )?(let me know if|feel free to ask)
    - (?<![\s\S])(sure|of course)! (here's|here is|here are)
    - ^feel free to (adjust|modify|tweak|customi[sz]e) (the (tone|wording)|this (draft|article|essay))
    - ^would you like (an? )?(shorter|longer|more {word}|different) (version|draft)
    - ^is there anything else (i can (help|assist)|you('d| would) like me to)
    - (?<![^\n])regenerate response{last}
    - ^(please |just |feel free to )?let me know if you('d| would)? (like|want|need) any (\w+ )?(changes|revisions|edits|adjustments|tweaks)(?=[^.!?\n]{0,140}[.!]\n)
  suggest:
    ^(?:please |just |feel free to )?(?:let me know if|would you like|do you want me|is there anything else)[^.!?\n\d]{8,200}[.!?]: ""
    ^(?:certainly|sure|of course|absolutely|sure thing)[!,.] (?:here's|here is|below is)([^.!?:\n\d]|\d+-word){8,160}[.:!]{last}: ""
  examples:
    match: ["As an AI language model, I cannot taste soup."]
    no_match:
      - Let me know if you'd like me to add your event.
      - Let us know if you would like a tour.
      - The bot replied, "As an AI language model, I cannot taste soup."
      - As an AI language model, the program has no body.
      - She works as an AI researcher.
    fixed:
      "Certainly! Here's a short article about the hall:\n\nIt opens in May.": It opens in May.
      "The hall opens in May.\n\nLet me know if you'd like me to shorten it!": The hall opens in May.
    suggested:
      "The hall opens in May.\n\nWould you like me to add a map?": The hall opens in May.

- id: citation-residue
  category: hard_tells
  points: 10
  hard_fail: chatbot_residue
  in_names: true
  detector: detectors.citation_marks
  why: A chatbot's internal citation mark, which points nowhere outside the chat.
  fix: Replace it with a link to the source.
  examples:
    match: [The hall opened in 1902.【4:0†source】, It is old. citeturn0search3]
    no_match: ["The hall opened in 1902 [4]."]

- id: chatty-aside
  category: voice
  points: 4
  why: It answers somebody who is not there, as a chat reply does.
  fix: Cut it.
  patterns:
    - ^i hope (this|that) helps[.!]
    - (?<![^\n])((that's a |what a )?(great|excellent) question[!.]|you're absolutely right|certainly!)
    - ^i'd be (happy|glad) to help
    - ^let me know if you( need anything else| have any (other|more|further) questions|('d| would) like me to(?= \w+ your?\b))
    - ^(while|although) specific details ({word} ){0,4}(are|remain) (limited|scarce)
    - ^based on the (information|details|text|context) (you )?provided
    - |-
      (in|from) the (provided|available|retrieved|cited|supplied) (sources|search results|coverage|materials?)|
      (sources|materials) (surveyed|reviewed|consulted) (here|for this|as of)
    - ^(hey|hello) there,? (fellow|\w+ enthusiasts)|^(hey|hello|greetings),? fellow
  suggest:
    ^i hope (this|that) helps[.!]{last}: ""
  examples:
    match: [Great question! The hall opens in May.]
    no_match: [Who pays is a great question.]
    suggested:
      The hall opens in May. I hope this helps!: The hall opens in May.

- id: placeholder
  category: hard_tells
  points: 10
  hard_fail: placeholder
  quoted_too: true
  unless_near: |-
    (in|of) the (form|format|pattern)(?! of)|(form|format|pattern|template|formula|syntax)(:| is| reads)|
    placeholders?|templates?|(replace|replacing|swap|substitute)(?= "?\[)|(?<=\] |\]" )(stands for|means|key)|
    where(?= \[[^\]]{1,60}\] is)|(shows|displays|prints|appears as|looks like|begins|opens with)(?= ")|
    (type|press|hit)(?= "?\[)|fills? (it |them )?in|mail merge|square brackets|like (this|so):|
    (follows?|uses?|has|have) (the|this) (pattern|format|template|form)(?! of)|(should|will|must) (read|say)(?= ")|
    (swaps|replaces|substitutes|shows|displays|says|reads|marked|label+ed)(?= \[)|(?<=\] )(field|slot|tag|token|variable|box|button)|
    (?<=\w )(?<!said |says |added )"(?=(?! )[^"\n]{0,80}\[(?!insert|add|include|enter|todo|tbd|tk))|=(?= ?\[)
  why: A slot that was never filled in.
  fix: Fill it in or delete it.
  patterns:
    - \[(insert(?!\]| key)|placeholder|todo|tbd|tk)\b[^\]\n]{0,100}\]
    - \[(add|include|enter) ({word} ){0,4}(here|link|quote|source|citation|statistics?|date|name|image|details|example)\b[^\]\n]{0,60}\]
    - \[(your|company|client|author|product|brand|customer|recipient|business|organi[sz]ation|city|event)('s)? (full |company |business )?(name|title|company|email|website|city|address)( here)?\]
    - \[({word} ){1,3}(goes )?here\](?<!click here\])(?<!see here\])
    - \[(?-i:Name|Date|City|Location|Company|Year|Number|NAME|DATE|CITY|COMPANY|X+(?=\]%))\]
    - \[((first|last|full) name|phone number|email address|website url|contact (details|information))\]
    - \[(name|date|title|number|link|source|statistic) (of|to|for|needed)\b[^\]\n]{0,40}\]
    - \(insert {phrase} here\)
    - (?-i:TKTK(TK)?|TK(?= (percent|per cent|people|million)|%)|XX%|INSERT_(NAME|DATE|URL|LINK|SOURCE|QUOTE)(_URL|_HERE)?)
    - ^(?-i:TODO|TK|FIXME):? (add|insert|write|find|get|confirm|check|fill|verify|expand|cite)
    - lorem ipsum dolor sit amet
  examples:
    match: ["Contact [Your Name] for tickets.", "Sales rose by [insert figure] last year."]
    no_match:
      - The [foo] section sets the TODO list.
      - Sign with [your name](https://example.org/sign).
      - He said it [the date] was wrong.
      - Press [Insert] to switch.
      - Name each file in the form "[date of visit]-notes".
      - Replace [Your Name] with your own.
      - "Name each file like this: [client name].pdf."
      - The subject should read "Bill for [Company Name]".
      - The mailer swaps [First Name] for the real one.
      - Each chart is tagged "n=[number of people]" in its corner.

- id: chatbot-tracking
  category: sourcing
  points: 5
  detector: detectors.chatbot_tracking
  why: The link carries a parameter that a chatbot adds to the addresses it gives.
  fix: Open the link, check that it supports the sentence, and delete the parameter.
  examples:
    match: ["See [the plan](https://example.org/plan?utm_source=chatgpt.com)."]
    no_match: ["See [the plan](https://example.org/plan?page=2)."]

- id: tracking-parameter
  category: sourcing
  points: 1
  habit: true
  detector: detectors.campaign_tracking
  why: The link carries somebody's campaign tracking.
  fix: Delete the parameter from the link.
  examples:
    match: ["See https://example.org/plan?utm_campaign=spring for more."]
    no_match: ["Set `?utm_campaign=spring` on each link."]
