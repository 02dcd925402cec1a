- id: copydesk
  name: copydesk
  description: Grade the staged articles, and stop the commit if one fails.
  entry: copydesk check
  language: python
  files: (?i)\.(md|markdown|mdx)$
  require_serial: true
