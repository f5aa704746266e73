# Both run the thence that is on the PATH.
- id: thence
  name: thence
  description: Finds mistakes about time in prose.
  entry: thence check --force-exclude
  language: system
  files: (?i)\.(txt|md|markdown|mdx|qmd|rmd|tex|rst|adoc|asciidoc|org|html?|typ|wiki|eml|docx)$
  exclude: (^|/)(CMakeLists|requirements|robots)\.txt$
  require_serial: true

- id: thence-commit-msg
  name: thence (commit message)
  description: Finds mistakes about time in the commit message.
  entry: thence check --quiet
  language: system
  stages: [commit-msg]
