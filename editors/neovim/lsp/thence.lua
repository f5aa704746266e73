-- The configuration that vim.lsp.enable('thence') starts the server with.
---@type vim.lsp.Config
return {
  cmd = { require('thence').default_program(), 'lsp' },
  filetypes = {
    'asciidoc',
    'gitcommit',
    'html',
    'mail',
    'markdown',
    'mdx',
    'mediawiki',
    'org',
    'quarto',
    'rst',
    'tex',
    'text',
    'typst',
  },
  root_markers = { 'thence.toml', '.git' },
}
