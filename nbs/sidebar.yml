# A folder's pages come in the order of their names. tools/reference.py writes the folders of the tasks.
website:
  sidebar:
    contents:
      - text: Overview
        href: index.ipynb
      - section: Tutorials
        contents:
          - auto: tutorials/*.ipynb
          - cloudspotting.ipynb
      - section: Reference
        contents:
          - { section: Read, href: reference/1_read.ipynb, contents: reference/read/*.ipynb }
          - { section: Aggregate, href: reference/2_aggregate.ipynb, contents: reference/aggregate/*.ipynb }
          - { section: Tune, href: reference/3_tune.ipynb, contents: reference/tune/*.ipynb }
          - { section: Score, href: reference/4_score.ipynb, contents: reference/score/*.ipynb }
          - { section: Plot, href: reference/5_plot.ipynb, contents: reference/plot/*.ipynb }
          - { section: Check, href: reference/6_check.ipynb, contents: reference/check/*.ipynb }
          - reference/catalogue.ipynb
          - reference/clusterers.ipynb
          - { section: File formats, contents: formats/*.ipynb }
          - commands.ipynb
      - { section: Reports, contents: reports/*.ipynb }
      - section: How it works
        contents:
          - how_it_works.ipynb
          - developing.ipynb
          - auto: api/*.ipynb
          - { section: Core, contents: api/core/*.ipynb }
          - { section: Kernels, contents: api/kernels/*.ipynb }
          - { section: Files, contents: api/io/*.ipynb }
          - { section: Zooniverse, contents: api/io/zooniverse/*.ipynb }
          - { section: Clustering, contents: api/cluster/*.ipynb }
          - { section: Consensus, contents: api/cluster/consensus/*.ipynb }
          - { section: Scoring, contents: api/scoring/*.ipynb }
          - { section: Tuning, contents: api/tuning/*.ipynb }
          - { section: Plotting, contents: api/plotting/*.ipynb }
          - { section: Checking, contents: api/checking/*.ipynb }
          - { section: Report, contents: api/report/*.ipynb }
          - { section: Commands, contents: api/cli/*.ipynb }
          - { section: Testing, contents: api/testing/*.ipynb }
