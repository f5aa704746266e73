-- :checkhealth thence
local M = {}

---@param program string
local function check_program(program)
  if vim.fn.executable(program) == 0 then
    vim.health.error(('there is no program "%s"'):format(program), {
      'Put thence on PATH, or say where it is:',
      "vim.lsp.config('thence', { cmd = { '/path/to/thence', 'lsp' } })",
    })
    return
  end
  local result = vim.system({ program, '--version' }, { text = true }):wait(5000)
  if result.code == 0 then
    vim.health.ok(('%s, at %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('%s does not run: %s'):format(program, vim.trim(result.stderr or '')))
  end
end

function M.check()
  vim.health.start('thence')
  if vim.fn.has('nvim-0.11') == 0 then
    vim.health.error('thence needs Neovim 0.11 or later')
    return
  end
  local config = vim.lsp.config.thence
  if type(config.cmd) == 'table' then
    check_program(config.cmd[1])
  end
  local clients = vim.lsp.get_clients({ name = 'thence' })
  for _, client in ipairs(clients) do
    local buffers = vim.tbl_count(client.attached_buffers)
    vim.health.ok(('running in %s; buffers: %d'):format(client.root_dir or 'no project', buffers))
  end
  if #clients == 0 then
    vim.health.info('not running; it starts for ' .. table.concat(config.filetypes or {}, ', '))
  end
end

return M
