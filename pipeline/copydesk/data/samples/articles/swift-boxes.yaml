# A Word document has no front matter, so its sources and settings stand beside it.
sources:
  - swift-boxes-notes.txt
