-- :checkhealth thence
local M = {}

---@param status string A path, or why there is none.
local function check_reader(status)
  local advice = 'See "thence install-reader --help".'
  if vim.startswith(status, 'not usable') then
    vim.health.error('the reader is ' .. status, advice)
  elseif status == 'not installed' then
    vim.health.info('the reader is not installed, so "then" is understood less well. ' .. advice)
  else
    vim.health.ok('the reader is at ' .. status)
  end
end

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
    vim.health.ok(('%s, at %s'):format(result.stdout:match('[^\n]*'), vim.fn.exepath(program)))
    check_reader(result.stdout:match('\nreader: ([^\n]*)') or 'not installed')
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
