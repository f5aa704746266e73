-- The configuration that vim.lsp.enable('thence') starts the server with.
---@type vim.lsp.Config
return {
  cmd = { require('thence').default_program(), 'lsp' },
  filetypes = {
    'asciidoc',
    'gitcommit',
    'html',
    'htmldjango',
    'mail',
    'markdown',
    'markdown.mdx',
    'mdx',
    'mediawiki',
    'org',
    'pandoc',
    'plaintex',
    'quarto',
    'rmd',
    'rst',
    'tex',
    'text',
    'typst',
    'xhtml',
  },
  root_markers = { 'thence.toml', '.git' },
}
