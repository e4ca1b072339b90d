project:
  output-dir: _docs

website:
  title: "marsnb"
  site-url: "/"
  description: "Turn many people's clicks into one catalogue, score point detections, and tune the clustering"
  repo-branch: main
  repo-url: ""

format-links:
  - html
  - format: commonmark
    text: Markdown
