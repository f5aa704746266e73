-- What the plugin's commands do.
local M = {}

--- The program on PATH or, failing that, the one built in the checkout that holds this plugin.
---@return string
function M.default_program()
  local here = vim.fs.dirname(debug.getinfo(1, 'S').source:sub(2))
  local built = vim.fs.normalize(here .. '/../../../../build/release/thence')
  if vim.fn.executable('thence') == 0 and vim.fn.executable(built) == 1 then
    return built
  end
  return 'thence'
end

--- The current window or, from a location list such as the timeline, the window that owns it.
---@return integer window
---@return integer buffer
local function document_window()
  local owner = vim.fn.getloclist(0, { filewinid = 0 }).filewinid or 0
  local window = owner ~= 0 and owner or vim.api.nvim_get_current_win()
  return window, vim.api.nvim_win_get_buf(window)
end

--- Asks the buffer's server, and tells the user of any failure.
---@param buffer integer
---@param method string
---@param params table
---@param on_result? fun(result: any, client: vim.lsp.Client)
local function request(buffer, method, params, on_result)
  local client = vim.lsp.get_clients({ name = 'thence', bufnr = buffer })[1]
  if not client then
    vim.notify('thence is not running in this buffer: see :checkhealth thence', vim.log.levels.WARN)
    return
  end
  client:request(method, params, function(err, result)
    if err then
      vim.notify('thence: ' .. err.message, vim.log.levels.ERROR)
    elseif on_result then
      on_result(result, client)
    end
  end, buffer)
end

--- Lines up the dates, which the usual form of the list would not.
---@param info { winid: integer, id: integer, start_idx: integer, end_idx: integer }
---@return string[]
local function format_rows(info)
  local items = vim.fn.getloclist(info.winid, { id = info.id, items = true }).items
  return vim.tbl_map(function(item)
    return item.text
  end, vim.list_slice(items, info.start_idx, info.end_idx))
end

---@param events table[]
---@param buffer integer
---@param encoding string
---@return table[]
local function list_items(events, buffer, encoding)
  local width = 0
  for _, event in ipairs(events) do
    width = math.max(width, vim.fn.strdisplaywidth(event.when))
  end
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, -1, false)
  return vim.tbl_map(function(event)
    local start = event.range.start
    local mark = #event.conflicts > 0 and '!' or event.guessed and '?' or ' '
    local when = event.when .. (' '):rep(width - vim.fn.strdisplaywidth(event.when))
    local label = table.concat({ event.label, unpack(event.conflicts) }, ' — ')
    return {
      bufnr = buffer,
      lnum = start.line + 1,
      col = vim.str_byteindex(lines[start.line + 1] or '', encoding, start.character, false) + 1,
      text = ('%s %s| %s'):format(when, mark, label),
    }
  end, events)
end

--- Fills the window's location list with the events in the order they happened.
function M.timeline()
  local window, buffer = document_window()
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  request(buffer, 'thence/timeline', params, function(timeline, client)
    if #timeline.events == 0 then
      vim.notify('thence: this document tells of no events')
    elseif vim.api.nvim_win_is_valid(window) then
      vim.fn.setloclist(window, {}, ' ', {
        title = 'Timeline of ' .. timeline.id,
        items = list_items(timeline.events, buffer, client.offset_encoding),
        quickfixtextfunc = format_rows,
      })
      vim.api.nvim_set_current_win(window)
      vim.cmd.lopen()
    end
  end)
end

---@param date string Empty to remove the comment that gives it.
function M.set_date(date)
  local _, buffer = document_window()
  local params = { command = 'thence.setDate', arguments = { vim.uri_from_bufnr(buffer), date } }
  request(buffer, 'workspace/executeCommand', params)
end

return M
