# pre-commit compiles thence once, with pip. With `language: system`, a hook runs that on the PATH.
- id: thence
  name: thence
  description: Finds mistakes about time in prose.
  entry: thence check --force-exclude
  language: python
  files: (?i)\.(txt|md|markdown|mdx|qmd|rmd|tex|rst|adoc|asciidoc|org|html?|typ|wiki|eml|docx)$
  exclude: (^|/)(CMakeLists|requirements|robots)\.txt$
  require_serial: true

- id: thence-commit-msg
  name: thence (commit message)
  description: Finds mistakes about time in the commit message.
  entry: thence check --quiet
  language: python
  stages: [commit-msg]
