-- The configuration that vim.lsp.enable('thence') starts the server with.
---@type vim.lsp.Config
return {
  cmd = { require('thence').default_program(), 'lsp' },
  filetypes = { 'asciidoc', 'html', 'markdown', 'mdx', 'org', 'quarto', 'rst', 'tex', 'text' },
  root_markers = { 'thence.toml', '.git' },
}
