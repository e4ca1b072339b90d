website:
  sidebar:
    contents:
      - text: Overview
        href: index.ipynb
      - section: Tutorials
        contents:
          - tutorials/01_catalogue.ipynb
          - tutorials/02_zooniverse.ipynb
          - tutorials/03_particles.ipynb
          - tutorials/04_own_clusterer.ipynb
          - cloudspotting.ipynb
      - section: Reports
        contents:
          - reports/01_surfaces.ipynb
          - reports/02_matching.ipynb
          - reports/03_consensus.ipynb
          - reports/04_benchmarks.ipynb
      - section: Reference
        contents:
          - formats.ipynb
          - commands.ipynb
          - api/00_package.ipynb
          - api/04_points.ipynb
          - api/19_reading.ipynb
          - api/16_zooniverse.ipynb
          - api/10_writing.ipynb
          - api/50_example.ipynb
          - api/15_example_export.ipynb
          - api/38_catalogue.ipynb
          - api/37_consensus.ipynb
          - api/36_volunteers.ipynb
          - api/33_estimator.ipynb
          - api/32_scikit.ipynb
          - api/43_sweeping.ipynb
          - api/42_results.ipynb
          - api/46_tuning.ipynb
          - api/47_retirement.ipynb
          - api/22_matching.ipynb
          - api/25_evaluation.ipynb
          - api/26_curves.ipynb
          - api/27_czii.ipynb
          - api/28_alignment.ipynb
          - api/61_sweep_plots.ipynb
          - api/62_image_plots.ipynb
          - api/63_curve_plots.ipynb
          - api/48_scripts.ipynb
          - api/01_errors.ipynb
      - section: How it works
        contents:
          - developing.ipynb
          - api/02_jit.ipynb
          - api/03_columns.ipynb
          - api/05_oracles.ipynb
          - api/06_settings.ipynb
          - api/07_groups.ipynb
          - api/08_workers.ipynb
          - api/09_display.ipynb
          - api/11_sheets.ipynb
          - api/12_tables.ipynb
          - api/13_classifications.ipynb
          - api/14_collecting.ipynb
          - api/17_star.ipynb
          - api/18_picks.ipynb
          - api/20_neighbours.ipynb
          - api/21_assignment.ipynb
          - api/23_metrics.ipynb
          - api/24_comparison.ipynb
          - api/30_clustering.ipynb
          - api/31_dbscan.ipynb
          - api/35_voting.ipynb
          - api/40_grids.ipynb
          - api/41_uncertainty.ipynb
          - api/44_search.ipynb
          - api/45_choosing.ipynb
          - api/60_drawing.ipynb
          - api/70_options.ipynb
          - api/71_jobs.ipynb
          - api/72_cli.ipynb
          - api/90_testing.ipynb
