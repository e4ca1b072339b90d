-- Quarto loads require.js and jQuery from another site for any cell output in HTML. Ours are plain tables, so drop them.
function Meta(meta)
  local function without_loaders(block)
    block.text = block.text:gsub('<script src="https://cdn[^>]*></script>', ""):gsub("<script[^>]*>define%('jquery'.-</script>", "")
    return block
  end
  for k, part in ipairs(meta["header-includes"] or {}) do
    meta["header-includes"][k] = part:walk({ RawBlock = without_loaders })
  end
  return meta
end
