-- On the site, a public name in code type links to its description. In the README, pages link to their notebooks.
-- Only public names keep the description that nbdev adds: the rest are shown as source, which says the same.
-- nbdev's own links need the site's address, which would tie the pages to one host.

if not quarto.doc.is_format("html") then
  return { { Link = function(link)
    link.target = link.target:gsub("^[%w_/]+%.ipynb", "nbs/%0")
    return link
  end } }
end

local LIST = [[
import json, marsnb
from marsnb._modidx import d
print(json.dumps({name: d["syms"][f"marsnb.{module}"][f"marsnb.{module}.{name}"][0]
                  for module, names in marsnb.HOMES.items() for name in names}))
]]
local pages = quarto.json.decode(pandoc.pipe(os.getenv("QUARTO_PYTHON") or "python", { "-c", LIST }, ""))

local function leave(element) return element, false end

return { {
  traverse = "topdown",
  Div = function(cell)
    local rule, header, signature = table.unpack(cell.content)
    if not (rule and rule.t == "HorizontalRule" and header and header.t == "Header") then return end
    local name = pandoc.utils.stringify(header)
    if not pages[name:match("^[%w_]+")] then return {} end
    -- Users are given results, and never build one.
    if name:match("^%u%a+$") and name ~= "ShapeDBSCAN" and signature then
      cell.content:remove(3)
      return cell
    end
  end,
  Header = leave,
  Link = leave,
  Code = function(code)
    local page = pages[code.text]
    if page then return pandoc.Link(code, quarto.project.offset .. "/" .. page), false end
  end,
} }
