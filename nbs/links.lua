-- On the site, a public name in code type links to its description. In the README, pages link to their notebooks.
-- nbdev's own links need the site's address, which would tie the pages to one host.

if not quarto.doc.is_format("html") then
  return { { Link = function(link)
    link.target = link.target:gsub("^[%w_/]+%.ipynb", "nbs/%0")
    return link
  end } }
end

local function source(module)
  local file = assert(io.open(quarto.project.directory .. "/../marsnb/" .. module .. ".py"))
  local text = file:read("a")
  file:close()
  return text
end

local index, pages = source("_modidx"), {}
for module, name in source("__init__"):gmatch("%.([%w_]+) import ([%w_]+) as") do
  pages[name] = index:match("'marsnb%." .. module .. "%." .. name .. "':[%s(]*'([^']+)'")
end

local function leave(element) return element, false end

return { {
  traverse = "topdown",
  Header = leave,
  Link = leave,
  Code = function(code)
    local page = pages[code.text]
    if page then return pandoc.Link(code, quarto.project.offset .. "/" .. page), false end
  end,
} }
