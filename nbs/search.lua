-- Above a page's first heading, Quarto's search leaves out the description, tables and lists, unless they are in this class.
function Pandoc(page)
  if not quarto.doc.is_format("html") then return end
  local top = pandoc.Div({}, { class = "quarto-include-in-search-index" })
  if page.meta.description then
    top.content:insert(pandoc.Div(pandoc.Para(pandoc.utils.stringify(page.meta.description)), { class = "d-none" }))
  end
  while #page.blocks > 0 and page.blocks[1].t ~= "Header" do
    top.content:insert(page.blocks:remove(1))
  end
  page.blocks:insert(1, top)
  return page
end
