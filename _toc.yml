format: jb-book
root: book/index
parts:
  - caption: Start
    chapters:
      - file: book/tutorials/features
      - file: book/tutorials/count
      - file: book/manual/survey
      - file: book/tutorials/explore
      - file: book/tutorials/isa
      - file: book/tutorials/taxonomy
  - caption: "Features: Alshaikh et al. (2020)"
    chapters:
      - file: book/features/method
      - file: book/features/buildings
      - file: book/features/figure1
      - file: book/features/table1
      - file: book/features/table2
      - file: book/features/table3
      - file: book/features/table4
      - file: book/features/figure2
      - file: book/features/figure3
      - file: book/features/scorecard
  - caption: "Is-a: Sato et al. (2022)"
    chapters:
      - file: book/isa/method
      - file: book/isa/worked
      - file: book/isa/figures
      - file: book/isa/table1
      - file: book/isa/table2
      - file: book/isa/tables34
      - file: book/isa/learns
      - file: book/isa/scorecard
  - caption: The default methods
    chapters:
      - file: book/beyond/method
      - file: book/beyond/features
      - file: book/beyond/coding
      - file: book/beyond/trees
      - file: book/beyond/like
      - file: book/beyond/isa
      - file: book/beyond/taxonomies
      - file: book/beyond/filing
      - file: book/beyond/speed
      - file: book/beyond/streaming
      - file: book/beyond/like-waiting
      - file: book/beyond/reading
  - caption: Manual
    chapters:
      - file: book/manual/install
      - file: book/manual/own-data
      - file: book/manual/own-file
      - file: book/manual/words
      - file: book/manual/features-commands
      - file: book/manual/counting
      - file: book/manual/coding
      - file: book/manual/report
      - file: book/manual/big-tables
      - file: book/manual/isa
      - file: book/manual/classifying
      - file: book/manual/taxonomies
      - file: book/manual/taxonomy-files
      - file: book/manual/taxonomy-page
      - file: book/manual/api
      - file: book/manual/limits
      - file: book/manual/help
      - file: book/manual/data
      - file: book/manual/reproducing
      - file: book/manual/architecture
  - caption: Appendix
    chapters:
      - file: book/verdicts
      - file: book/glossary
      - file: book/references
      - file: book/features/runs
        sections:
          - glob: book/features/runs/*
      - file: book/isa/runs
        sections:
          - glob: book/isa/runs/*
      - file: book/beyond/runs
        sections:
          - glob: book/beyond/runs/*
      - file: book/canary/runs
        sections:
          - glob: book/canary/runs/*
      - file: book/manual/results
