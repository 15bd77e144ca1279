-- Edits market.yaml as a user would, and prints what Neovim showed.
vim.cmd("filetype on")
vim.cmd.edit("market.yaml")
local seen = {}

local function wait(what, is_done)
  assert(vim.wait(60000, is_done, 20), "gave up waiting for " .. what)
end

vim.fn.search("売った")
local row = vim.fn.line(".")
local good = vim.fn.getline(row)
vim.fn.setline(row, (good:gsub("card%.値段", "card.値")))
wait("an error", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
seen.error = { found.code, vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) }

vim.api.nvim_win_set_cursor(0, { row, found.end_col })
local client = vim.lsp.get_clients({ name = "boardwright" })[1]
local at = vim.lsp.util.make_position_params(0, client.offset_encoding)
for _, item in ipairs(client:request_sync("textDocument/completion", at, 60000, 0).result.items) do
  if vim.startswith(item.label, "値") then
    vim.lsp.util.apply_text_edits({ item.textEdit }, vim.fn.bufnr(), client.offset_encoding)
  end
end
seen.completed = vim.trim(vim.fn.getline(row))
wait("the error to go", function() return #vim.diagnostic.get(0) == 0 end)

vim.o.hidden = true
vim.cmd.edit("cards.csv")
wait("the table", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
vim.fn.search("煎茶,tea,1,\\zsgain")
vim.lsp.buf.definition()
wait("the jump", function() return vim.fn.expand("%:t") == "market.yaml" end)
seen.jumped = vim.fn.getline("."):sub(vim.fn.col("."))

client:stop()
io.stdout:write(vim.json.encode(seen))
