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
  local locations = {}
  for index, event in ipairs(events) do
    width = math.max(width, vim.fn.strdisplaywidth(event.when))
    -- An event of a work may lie in another file.
    local uri = event.uri or vim.uri_from_bufnr(buffer)
    locations[index] = { uri = uri, range = event.range, index = index }
  end
  -- They come back in reading order.
  local items = {}
  for _, item in ipairs(vim.lsp.util.locations_to_items(locations, encoding)) do
    local event = events[item.user_data.index]
    local mark = #event.conflicts > 0 and '!' or event.guessed and '?' or ' '
    local when = event.when .. (' '):rep(width - vim.fn.strdisplaywidth(event.when))
    local label = table.concat({ event.label, unpack(event.conflicts) }, ' — ')
    local is_here = item.user_data.uri == vim.uri_from_bufnr(buffer)
    items[item.user_data.index] = {
      bufnr = is_here and buffer or nil,
      filename = not is_here and item.filename or nil,
      lnum = item.lnum,
      col = item.col,
      text = ('%s %s| %s'):format(when, mark, label),
    }
  end
  return items
end

--- Fills the window's location list with the events in the order they happened.
---@param all? boolean Whether to list those that have no time too.
function M.timeline(all)
  local window, buffer = document_window()
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
  request(buffer, 'thence/timeline', params, function(timeline, client)
    local events = vim.tbl_filter(function(event)
      return event.listed ~= false or (all and type(event.repeats) ~= 'string')
    end, timeline.events)
    if #timeline.events == 0 then
      vim.notify('thence: this document tells of no events')
    elseif #events == 0 then
      vim.notify('thence: no event has a time; :ThenceTimeline! lists them all')
    elseif vim.api.nvim_win_is_valid(window) then
      vim.fn.setloclist(window, {}, ' ', {
        title = 'Timeline of ' .. timeline.id,
        items = list_items(events, buffer, client.offset_encoding),
        quickfixtextfunc = format_rows,
      })
      vim.api.nvim_set_current_win(window)
      vim.cmd.lopen()
    end
  end)
end

local export_formats = { csv = 'csv', md = 'markdown', markdown = 'markdown', html = 'html' }

--- Writes the timeline to a file, in the format that its name gives.
---@param path string
---@param overwrite? boolean
function M.export(path, overwrite)
  local function refuse(why)
    vim.notify(('thence: %s was not written: %s'):format(path, why), vim.log.levels.WARN)
  end
  local _, buffer = document_window()
  local file = vim.fn.fnamemodify(path, ':p')
  local format = export_formats[vim.fn.fnamemodify(file, ':e'):lower()]
  if not format then
    return refuse('its name must end in .csv, .md or .html')
  elseif vim.fn.resolve(file) == vim.fn.resolve(vim.api.nvim_buf_get_name(buffer)) then
    return refuse('it is the document itself')
  elseif vim.uv.fs_stat(file) and not overwrite then
    return refuse('it exists (add ! to replace it)')
  end
  local params = { textDocument = vim.lsp.util.make_text_document_params(buffer), format = format }
  request(buffer, 'thence/timeline', params, function(answer)
    local text = answer[format]
    if not text then
      return refuse('this version of the server cannot export')
    end
    local ok, failure = pcall(vim.fn.writefile, vim.split(text, '\n'), file, 'b')
    if not ok or failure ~= 0 then
      return refuse(failure)
    end
    vim.notify('thence: wrote ' .. path)
  end)
end

---@param date string Empty to remove the comment that gives it.
function M.set_date(date)
  local _, buffer = document_window()
  local params = { command = 'thence.setDate', arguments = { vim.uri_from_bufnr(buffer), date } }
  request(buffer, 'workspace/executeCommand', params)
end

--- Has the server list the buffer's folder as one work in thence.toml.
function M.treat_folder_as_work()
  local _, buffer = document_window()
  local params = { command = 'thence.treatFolderAsWork', arguments = { vim.uri_from_bufnr(buffer) } }
  request(buffer, 'workspace/executeCommand', params)
end

return M
