sources:
  notes.txt: |
    Press release: University of Marden, 4 September

    Daily walk linked to fewer back pain relapses

    Researchers followed 702 adults who had recently recovered from low back pain. Half were given a walking programme and six sessions with a physiotherapist; the rest received no treatment.

    The walking group went a median of 208 days before pain returned, compared with 112 days in the control group. They took 43% fewer days off work. There was no difference in the use of painkillers.

    Participants walked for about 30 minutes, five times a week. Most (81%) were women, and the average age was 54. People with sciatica were excluded.

    Minor foot and ankle injuries were more common among walkers.

    "Walking is cheap and almost anyone can do it," said lead author Dr Hana Sato. Professor Colm Breen, who was not involved, said: "We cannot tell how much came from the coaching."

    The study was funded by the Medical Research Fund and is published in Spine Reports. The authors suggest the programme could save about £160 per patient.
article: |
  # Can a daily stroll keep back pain away?

  Anyone who has had a bad back knows the dread of its return. New research points to a simple defence.

  Scientists at the University of Marden tracked 702 adults who had just got over a bout of lower back pain. Half were put on a walking plan, with six physiotherapy sessions. The others were left to their own devices.

  ## What they found

  The walkers stayed pain-free for far longer. Their typical gap before a relapse was 208 days, against 112 for the rest. They also missed 43% fewer working days. Painkiller use was the same in both groups.

  The dose was modest. Volunteers walked for roughly half an hour, five days a week. No gym was required.

  "Walking is cheap and almost anyone can do it," said Dr Hana Sato, who led the work. Her team reckons the scheme could save about £160 for each patient.

  ## The caveats

  No study is perfect. Four in five of those taking part were women, with an average age of 54. People with sciatica were left out. And the walkers picked up more minor foot and ankle injuries.

  There is also the question of what did the trick. "We cannot tell how much came from the coaching," said Professor Colm Breen, an independent expert.

  The findings appear in Spine Reports. The Medical Research Fund paid for the study. If your back is behaving, it may be time to lace up.
slips:
  - ["negation", "Painkiller use was the same in both groups", "They needed fewer painkillers too"]
  - ["hedge", "Her team reckons the scheme could save about", "The scheme saves"]
  - ["speaker", "said Professor Colm Breen, an independent expert", "said Dr Sato"]
