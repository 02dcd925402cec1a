# The house style for images in this folder and below, from `copydesk learn art`.
# Delete this file and art-references/ to stop using it.
version: 1

# How far an image may be from the references. Raise it to pass more.
limit: 8.0

# Reduced copies in art-references/, for reports and the vision model.
references:
- 0ff1b7dc69.png
- 111bdcdba1.png
- 66bc4d1bf6.png
- 771266b2fe.png
- b225814e0c.png
- b945e1522d.png
- bba960560d.png
- bcfe1233df.png
- cb675e0a76.png
- db8d5b431b.png

# Delete a line to ignore that measure.
measures:
  fill: {typical: 1.0, spread: 0.012}
  backdrop: {typical: 0.836, spread: 0.114}
  shading: {typical: 0.0, spread: 0.1}
  grain: {typical: 0.0, spread: 0.15}
  outline: {typical: -0.172, spread: 0.174}
  ink: {typical: 0.0, spread: 0.08}
  strokes: {typical: 0.086, spread: 0.076}
  detail: {typical: 0.423, spread: 0.062}
  crispness: {typical: 0.78, spread: 0.041}
  squareness: {typical: 0.615, spread: 0.084}
  darkest: {typical: 0.21, spread: 0.04}
  saturation: {typical: 0.333, spread: 0.106}
  lightness: {typical: 0.584, spread: 0.077}
  variety: {typical: 1.101, spread: 0.312}
  colour_gap: {typical: 0.0, spread: 0.05}

# The references' main colours, and how often they reuse each other's.
palette:
  reuse: 0.97
  colours: ['#27394a', '#5b9bb0', '#6a9a6b', '#b5cc9a', '#d1553f', '#f2b134', '#f6ead2',
    '#fffaf0']
