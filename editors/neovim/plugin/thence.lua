if vim.g.loaded_thence then
  return
end
vim.g.loaded_thence = true

if vim.fn.has('nvim-0.11') == 0 then
  vim.notify('thence needs Neovim 0.11 or later', vim.log.levels.WARN)
  return
end

vim.api.nvim_create_user_command('ThenceTimeline', function(command)
  require('thence').timeline(command.bang)
end, { bang = true, desc = 'List the events that have a time, or with ! all, as they happened' })

vim.api.nvim_create_user_command('ThenceExport', function(command)
  require('thence').export(command.args, command.bang)
end, {
  nargs = 1,
  bang = true,
  complete = 'file',
  desc = 'Write the timeline to a .csv, .md or .html file',
})

vim.api.nvim_create_user_command('ThenceDate', function(command)
  if command.args == '' and not command.bang then
    vim.notify('thence: give a date, or use :ThenceDate! to remove it', vim.log.levels.WARN)
  else
    require('thence').set_date(command.args)
  end
end, { nargs = '?', bang = true, desc = "Set the document's date, or with ! remove it" })

vim.api.nvim_create_user_command('ThenceWork', function()
  require('thence').treat_folder_as_work()
end, { desc = 'Treat this folder as one work' })

-- Neovim has no type for MDX, unless the user or another plugin gives it one.
if not vim.filetype.match({ filename = 'page.mdx' }) then
  vim.filetype.add({ extension = { mdx = 'markdown.mdx' } })
end

local group = vim.api.nvim_create_augroup('thence', {})

vim.api.nvim_create_autocmd('LspAttach', {
  group = group,
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'thence' and vim.g.thence_hints ~= false then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
  end,
})

-- On Linux, Neovim watches no files for a server.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = group,
  pattern = 'thence.toml',
  callback = function(event)
    local change = { uri = vim.uri_from_bufnr(event.buf), type = 2 }
    for _, client in ipairs(vim.lsp.get_clients({ name = 'thence' })) do
      client:notify('workspace/didChangeWatchedFiles', { changes = { change } })
    end
  end,
})

vim.api.nvim_set_hl(0, '@lsp.type.time', { link = 'Number', default = true })
vim.api.nvim_set_hl(0, '@lsp.type.then', { link = 'Keyword', default = true })

if vim.g.thence_autostart ~= false then
  vim.lsp.enable('thence')
end
