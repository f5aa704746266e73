-- Uses the plugin as a writer would, on the story that neovim.test.mjs has put in the buffer.
local function wait(what, ready)
  assert(vim.wait(60000, ready, 10), 'gave up waiting for ' .. what)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'mx', false)
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern) > 0, pattern)
end

local function wait_for_cursor_on(word)
  wait('the cursor to be on ' .. word, function()
    return vim.fn.expand('<cword>') == word
  end)
end

local function findings()
  return vim.diagnostic.get(0)
end

local function use()
  local seen = {}
  local story = vim.api.nvim_get_current_buf()

  wait('a finding', function()
    return #findings() > 0
  end)
  local finding = findings()[1]
  local flagged = vim.fn.getline(finding.lnum + 1):sub(finding.col + 1, finding.end_col)
  seen.finding = { code = finding.code, text = flagged }

  wait('a hint', function()
    local hint = vim.lsp.inlay_hint.get({ bufnr = story })[1]
    seen.hint = hint and hint.inlay_hint.label
    return hint ~= nil
  end)

  go_to([[since \zsthen]])
  press('K')
  wait('the hover', function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  seen.hover = text_of(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview))
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)

  press('<C-]>')
  wait_for_cursor_on('1974')

  vim.cmd.ThenceTimeline()
  wait('the timeline', function()
    return vim.bo.buftype == 'quickfix'
  end)
  seen.timeline = text_of(0)
  vim.cmd.ThenceDate('2 May 2020')
  wait('a date set from the timeline', function()
    return text_of(story):find('thence%-date') ~= nil
  end)
  vim.cmd('ThenceDate!')
  wait('the date to go', function()
    return text_of(story):find('thence%-date') == nil
  end)
  go_to('It opened')
  press('<CR>')
  wait_for_cursor_on('opened')
  vim.cmd.lclose()

  vim.cmd.ThenceDate('1 May 2020')
  wait('the date', function()
    return text_of(story):find('thence%-date') ~= nil
  end)

  local function save_settings(line)
    vim.cmd.split('thence.toml')
    vim.fn.setline(1, line)
    vim.cmd('silent write | close')
  end
  save_settings('checks.then-than = "error"')
  wait('the new severity', function()
    return #findings() == 1 and findings()[1].severity == vim.diagnostic.severity.ERROR
  end)

  vim.ui.select = function(actions, _, choose)
    choose(actions[1])
  end
  go_to([[older \zsthen]])
  press('gra')
  wait('the fix', function()
    return #findings() == 0
  end)
  seen.text = text_of(story)

  vim.cmd('silent checkhealth thence')
  wait('the health report', function()
    seen.health = text_of(0)
    return seen.health:find('running in') ~= nil
  end)
  vim.cmd.help('ThenceTimeline')
  seen.help = vim.api.nvim_get_current_line()
  return seen
end

local ok, result = xpcall(use, debug.traceback)
if not ok then
  io.stderr:write(result)
  vim.cmd.cquit()
end
io.stdout:write(vim.json.encode(result))
vim.cmd('quitall!')
