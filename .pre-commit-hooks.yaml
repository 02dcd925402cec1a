- id: copydesk
  name: copydesk
  description: Grade the staged articles, and stop the commit if one fails.
  entry: copydesk check --only-articles
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|html?|docx)$
  require_serial: true
