vim.lsp.config("boardwright", {
  cmd = { "boardwright", "lsp" },
  filetypes = { "yaml", "csv", "tsv" },
  root_markers = { ".git" },
})
vim.lsp.enable("boardwright")
