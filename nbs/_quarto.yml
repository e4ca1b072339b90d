project:
  type: website
  render: ["*.ipynb", "tutorials/*.ipynb", "reports/*.ipynb", "api/*.ipynb", "!tests/"]

# The default theme and MathML keep the pages from calling other sites.
format:
  html:
    theme: default
    html-math-method: mathml
    css: styles.css
    toc: true
    grid:
      sidebar-width: 280px
      body-width: 900px

filters: [links.lua]

website:
  search: true
  page-navigation: true
  sidebar:
    style: docked
    collapse-level: 2

metadata-files: [nbdev.yml, sidebar.yml]
