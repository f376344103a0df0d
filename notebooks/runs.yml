# Every committed notebook of the book, in the order in which they run.
#
#   name        for `make reproduce RUN=`; its result, if it has one, is data/results/NAME.json
#   notebook    the source, in notebooks/
#   output      the executed notebook, in book/
#   parameters  values for the source's parameters cell
#   uses        the code that its numbers depend on: glob patterns in lib/conceptree/, or lists of them
#   data        the pinned files that it loads: the starts of their names in datasets/sources.tsv
#   reads       the results and reported figures that it reads: glob patterns in data/
#   needs       what nbval skips it without, beside its data: vectors, encoder, fasttext
#   nbval       false for a run that is too long for `make test`

# Lists that several runs share.
uses:
  paper: &paper
    - text/clean.py
    - text/corpus.py
    - text/lexicon.py
    - text/*words.py
    - features/affinity.py
    - features/classifiers.py
    - features/counting.py
    - features/embedders/mds.py
    - features/embedders/ppmi.py
    - features/paper.py
    - features/placement.py
    - metrics/f1.py
    - metrics/trees.py
    - datasets/bands.py
    - datasets/buildings.py
    - datasets/catalogue.py
    - datasets/companies.py
    - datasets/movies.py
    - datasets/places.py
    - datasets/wikipedia.py
    - experiments/alshaikh/domains.py
    - experiments/alshaikh/methods.py
    - experiments/alshaikh/protocol.py
  default: &default
    - text/[cflprsw]*.py
    - features/counting.py
    - features/embedders
    - features/estimator.py
    - features/placement.py
    - features/presets.py
    - features/refined
    - features/tree.py

runs:
  - name: features/buildings-mds
    notebook: features/domain.py
    output: features/runs/buildings-mds.ipynb
    parameters: {name: features/buildings-mds, domain: buildings}
    uses: *paper
    data: [buildings/]

  - name: features/movies-mds
    notebook: features/domain.py
    output: features/runs/movies-mds.ipynb
    parameters: {name: features/movies-mds, domain: movies, tuning_set: true}
    uses: *paper
    data: [movie, imdb-reviews/]
    nbval: false

  - name: features/places-mds
    notebook: features/domain.py
    output: features/runs/places-mds.ipynb
    parameters: {name: features/places-mds, domain: places}
    uses: *paper
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: features/bands-mds
    notebook: features/domain.py
    output: features/runs/bands-mds.ipynb
    parameters: {name: features/bands-mds, domain: bands}
    uses: *paper
    data: [wikipedia/]
    nbval: false

  - name: features/organisations-mds
    notebook: features/domain.py
    output: features/runs/organisations-mds.ipynb
    parameters: {name: features/organisations-mds, domain: organisations}
    uses: *paper
    data: [companies/]
    nbval: false

  - name: features/buildings-doc2vec
    notebook: features/domain.py
    output: features/runs/buildings-doc2vec.ipynb
    parameters: {name: features/buildings-doc2vec, domain: buildings, embedding: doc2vec, rescale: false}
    uses: *paper
    data: [buildings/]
    nbval: false

  - name: features/buildings-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/buildings-doc2vec-rescaled.ipynb
    parameters: {name: features/buildings-doc2vec-rescaled, domain: buildings, embedding: doc2vec}
    uses: *paper
    data: [buildings/]
    nbval: false

  - name: features/bands-doc2vec
    notebook: features/domain.py
    output: features/runs/bands-doc2vec.ipynb
    parameters: {name: features/bands-doc2vec, domain: bands, embedding: doc2vec, rescale: false}
    uses: *paper
    data: [wikipedia/]
    nbval: false

  - name: features/bands-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/bands-doc2vec-rescaled.ipynb
    parameters: {name: features/bands-doc2vec-rescaled, domain: bands, embedding: doc2vec}
    uses: *paper
    data: [wikipedia/]
    nbval: false

  - name: features/organisations-doc2vec
    notebook: features/domain.py
    output: features/runs/organisations-doc2vec.ipynb
    parameters: {name: features/organisations-doc2vec, domain: organisations, embedding: doc2vec, rescale: false}
    uses: *paper
    data: [companies/]
    nbval: false

  - name: features/organisations-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/organisations-doc2vec-rescaled.ipynb
    parameters: {name: features/organisations-doc2vec-rescaled, domain: organisations, embedding: doc2vec}
    uses: *paper
    data: [companies/]
    nbval: false

  - name: features/buildings-tree
    notebook: features/buildings.py
    output: features/buildings.ipynb
    uses: [*paper, experiments/alshaikh/report.py, viz/tree.py]
    data: [buildings/]
    reads: [reported/alshaikh-*, results/features/buildings-mds.json]

  - name: features/figure1
    notebook: features/figure1.py
    output: features/figure1.ipynb
    uses: [*paper, experiments/alshaikh/illustrations.py, viz/decision.py, viz/evaluation.py]
    data: [companies/]
    nbval: false

  - name: features/movies-tree
    notebook: features/movies.py
    output: features/table4.ipynb
    uses: [*paper, experiments/alshaikh/illustrations.py, viz/decision.py, viz/evaluation.py]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: features/table1
    notebook: features/table1.py
    output: features/table1.ipynb
    uses: [experiments/alshaikh/report.py, metrics/bootstrap.py, viz/evaluation.py]
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/table2
    notebook: features/table2.py
    output: features/table2.ipynb
    uses: [experiments/alshaikh/report.py, metrics/bootstrap.py, viz/evaluation.py]
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/table3
    notebook: features/table3.py
    output: features/table3.ipynb
    uses: [experiments/alshaikh/report.py, metrics/bootstrap.py, viz/evaluation.py]
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/scorecard
    notebook: features/scorecard.py
    output: features/scorecard.ipynb
    uses: [experiments/alshaikh/report.py, metrics/bootstrap.py, viz/evaluation.py]
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: speed/buildings
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-buildings.ipynb
    parameters: {benchmark: buildings}
    uses: [*paper, experiments/speed/solver.py]
    data: [buildings/]
    nbval: false

  - name: speed/wikipedia
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-wikipedia.ipynb
    parameters: {benchmark: wikipedia}
    uses: [*paper, experiments/speed/solver.py]
    data: [wikipedia/]
    nbval: false

  - name: speed/peers
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-peers.ipynb
    parameters: {benchmark: peers}
    uses: [*default, experiments/speed/default.py]
    data: [wikipedia/]
    nbval: false

  - name: speed/scale
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-scale.ipynb
    parameters: {benchmark: scale}
    uses: [*default, experiments/speed/scale.py]
    data: [wikipedia/]
    nbval: false

  - name: like/quality
    notebook: analyst/like.py
    output: beyond/like.ipynb
    uses: [*default, experiments/like.py, features/queries/axes.py, features/queries/likeness.py]
    data: [movie, imdb-reviews/, companies/]
    nbval: false

  - name: like/waiting
    notebook: analyst/waiting.py
    output: beyond/like-waiting.ipynb
    uses: [*default, experiments/like_timing.py, viz/report]
    data: [movie, imdb-reviews/, companies/]
    nbval: false

  - name: own-file
    notebook: analyst/own_file.py
    output: manual/own-file.ipynb
    uses: [*default, features/queries, viz/explain.py]
    nbval: false

  - name: beyond/peers-places
    notebook: beyond/peers.py
    output: beyond/runs/peers-places.ipynb
    parameters: {name: beyond/peers-places, domain: places}
    uses: [*paper, features/embedders/lsa.py, text/encoder.py, "experiments/comparison/[emp]*.py"]
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: beyond/peers-movies
    notebook: beyond/peers.py
    output: beyond/runs/peers-movies.ipynb
    parameters: {name: beyond/peers-movies, domain: movies}
    uses: [*paper, features/embedders/lsa.py, text/encoder.py, "experiments/comparison/[emp]*.py"]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: beyond/peers-bands
    notebook: beyond/peers.py
    output: beyond/runs/peers-bands.ipynb
    parameters: {name: beyond/peers-bands, domain: bands}
    uses: [*paper, features/embedders/lsa.py, text/encoder.py, "experiments/comparison/[emp]*.py"]
    data: [wikipedia/]
    nbval: false

  - name: beyond/peers-organisations
    notebook: beyond/peers.py
    output: beyond/runs/peers-organisations.ipynb
    parameters: {name: beyond/peers-organisations, domain: organisations}
    uses: [*paper, features/embedders/lsa.py, text/encoder.py, "experiments/comparison/[emp]*.py"]
    data: [companies/]
    nbval: false

  - name: beyond/peers-buildings
    notebook: beyond/peers.py
    output: beyond/runs/peers-buildings.ipynb
    parameters: {name: beyond/peers-buildings, domain: buildings}
    uses: [*paper, features/embedders/lsa.py, text/encoder.py, "experiments/comparison/[emp]*.py"]
    data: [buildings/]
    nbval: false

  - name: beyond/refined-places
    notebook: beyond/refined.py
    output: beyond/runs/refined-places.ipynb
    parameters: {name: beyond/refined-places, domain: places}
    uses: [*paper, *default, text/encoder.py, "experiments/comparison/[cemo]*.py"]
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: beyond/refined-movies
    notebook: beyond/refined.py
    output: beyond/runs/refined-movies.ipynb
    parameters: {name: beyond/refined-movies, domain: movies}
    uses: [*paper, *default, text/encoder.py, "experiments/comparison/[cemo]*.py"]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: beyond/refined-bands
    notebook: beyond/refined.py
    output: beyond/runs/refined-bands.ipynb
    parameters: {name: beyond/refined-bands, domain: bands}
    uses: [*paper, *default, text/encoder.py, "experiments/comparison/[cemo]*.py"]
    data: [wikipedia/]
    nbval: false

  - name: beyond/refined-organisations
    notebook: beyond/refined.py
    output: beyond/runs/refined-organisations.ipynb
    parameters: {name: beyond/refined-organisations, domain: organisations}
    uses: [*paper, *default, text/encoder.py, "experiments/comparison/[cemo]*.py"]
    data: [companies/]
    nbval: false

  - name: beyond/refined-buildings
    notebook: beyond/refined.py
    output: beyond/runs/refined-buildings.ipynb
    parameters: {name: beyond/refined-buildings, domain: buildings}
    uses: [*paper, *default, text/encoder.py, "experiments/comparison/[cemo]*.py"]
    data: [buildings/]
    nbval: false

  - name: beyond/features
    notebook: beyond/features.py
    output: beyond/features.ipynb
    uses: [experiments/comparison/report.py]
    reads: [results/beyond]

  - name: beyond/trees
    notebook: beyond/trees.py
    output: beyond/trees.ipynb
    uses: [experiments/comparison/report.py]
    reads: [results/beyond]

  - name: beyond/speed
    notebook: beyond/speed.py
    output: beyond/speed.ipynb
    uses: [experiments/speed/report.py]
    reads: [results/speed]

