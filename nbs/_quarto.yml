project:
  type: website
  output-dir: _docs
  pre-render: env PYTHONPATH=.. python -m tools.reference
  render: ["*.ipynb", "tutorials/*.ipynb", "reports/*.ipynb", "formats/*.ipynb", "reference/**/*.ipynb", "api/**/*.ipynb", "!tests/"]

# The default theme and MathML keep the pages from calling other sites.
format:
  html:
    theme: default
    html-math-method: mathml
    css: styles.css
    include-after-body: [search.html, lightbox.html]
    lightbox: true
    toc: true
    tbl-colwidths: false
    code-overflow: wrap
    grid:
      sidebar-width: 280px
      body-width: 1000px
      margin-width: 200px

filters: [links.lua, offline.lua, search.lua]

website:
  title: marsnb
  search: true
  page-navigation: true
  sidebar:
    style: docked
    collapse-level: 2

# nbdev needs nbdev.yml to exist, but it is left out here: it would give the site an address.
metadata-files: [sidebar.yml]
