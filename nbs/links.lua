-- On the site, a public name in code type links to its page. In the README, pages link to their notebooks.
-- nbdev's own links need the site's address, which would tie the pages to one host.

if not quarto.doc.is_format("html") then
  return { { Link = function(link)
    link.target = link.target:gsub("^[%w_/]+%.ipynb", "nbs/%0")
    return link
  end } }
end

local file = assert(io.open(quarto.project.directory .. "/reference/addresses.json"))
local addresses = quarto.json.decode(file:read("a"))
file:close()

local function leave(element) return element, false end

local function linked(code)
  local address = addresses[code.text]
  local is_own_page = address and quarto.doc.input_file:find(address:gsub("%.html$", "."), 1, true)
  if address and not is_own_page then return pandoc.Link(code, quarto.project.offset .. "/" .. address), false end
end

return { { traverse = "topdown", Header = leave, Link = leave, Code = linked } }
