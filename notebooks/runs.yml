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
    - features/lbfgs.py
    - features/logistic.py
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
    uses: [*paper, experiments/speed/solver.py, experiments/speed/timing.py]
    data: [buildings/]
    nbval: false

  - name: speed/wikipedia
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-wikipedia.ipynb
    parameters: {benchmark: wikipedia}
    uses: [*paper, experiments/speed/solver.py, experiments/speed/timing.py]
    data: [wikipedia/]
    nbval: false

  - name: speed/peers
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-peers.ipynb
    parameters: {benchmark: peers}
    uses: [*default, experiments/comparison/peers.py, experiments/speed/default.py, experiments/speed/timing.py]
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

# Is-a
  - name: isa/spacy
    notebook: isa/train.py
    output: isa/runs/spacy.ipynb
    parameters:
      name: isa/spacy
      vectors: spacy
      settings: [inclusive, exclusive, strict]
      variants: {paper: {}}
      seeds: [0, 1, 2]
    uses: &sato [
      datasets/hypernymy.py, datasets/wordnet*.py, experiments/sato/protocol.py,
      experiments/sato/runs.py, isa/angles.py, isa/descent.py, isa/fitting.py, isa/holdout.py,
      isa/losses.py, isa/network.py, isa/relations.py, isa/scorer.py, isa/scores.py,
      isa/vectors/base.py, isa/vectors/spacy.py, metrics/calibration.py, metrics/ranking.py,
      text/terms.py]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/losses
    notebook: isa/train.py
    output: isa/runs/losses.ipynb
    parameters:
      name: isa/losses
      vectors: spacy
      settings: [inclusive, exclusive]
      variants: {n-pair: {loss: n-pair}, triplet: {loss: triplet}}
      seeds: [0, 1, 2]
    uses: *sato
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/dimensions
    notebook: isa/train.py
    output: isa/runs/dimensions.ipynb
    parameters:
      name: isa/dimensions
      vectors: spacy
      variants: {2-d: {dim: 2}, 5-d: {dim: 5}, 20-d: {dim: 20}, 100-d: {dim: 100}}
      seeds: [0, 1, 2]
    uses: *sato
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/negatives
    notebook: isa/train.py
    output: isa/runs/negatives.ipynb
    parameters:
      name: isa/negatives
      vectors: spacy
      variants: {masked: {negatives: masked}, random: {negatives: random}}
      seeds: [0, 1, 2]
    uses: *sato
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/epochs-inclusive
    notebook: isa/train.py
    output: isa/runs/epochs-inclusive.ipynb
    parameters:
      name: isa/epochs-inclusive
      vectors: spacy
      settings: [inclusive]
      variants: {20 epochs: {epochs: 20}}
    uses: *sato
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/epochs-exclusive
    notebook: isa/train.py
    output: isa/runs/epochs-exclusive.ipynb
    parameters:
      name: isa/epochs-exclusive
      vectors: spacy
      settings: [exclusive]
      variants: {20 epochs: {epochs: 20}}
    uses: *sato
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/small
    notebook: isa/train.py
    output: isa/runs/small.ipynb
    parameters:
      name: isa/small
      # fastText has no seed. These allow about four standard deviations of its reruns.
      tolerance: {BLESS: 0.11, WBLESS: 0.1, DBLESS: 0.03, BIBLESS: 0.04, HyperLex: 0.12, Swapped: 0.03}
    uses: &sato-fasttext [
      datasets/hypernymy.py, datasets/wikipedia.py, datasets/wordnet*.py,
      experiments/sato/inputs.py, experiments/sato/protocol.py, experiments/sato/runs.py,
      isa/angles.py, isa/descent.py, isa/fitting.py, isa/holdout.py, isa/losses.py,
      isa/network.py, isa/relations.py, isa/scorer.py, isa/scores.py, isa/vectors/base.py,
      isa/vectors/subwords.py, metrics/calibration.py, metrics/ranking.py, text/terms.py,
      text/words.py]
    data: [english-wordnet-2020/, hypernymy/, wikipedia/]
    needs: [fasttext]

  - name: isa/fasttext
    notebook: isa/train.py
    output: isa/runs/fasttext.ipynb
    parameters:
      name: isa/fasttext
      vectors: fasttext
      settings: [inclusive, exclusive]
      variants: {paper: {}}
      seeds: [0, 1, 2]
    uses: *sato-fasttext
    data: [english-wordnet-2020/, hypernymy/, wikipedia/]
    needs: [fasttext]
    nbval: false

  - name: isa/fasttext-unseen
    notebook: isa/train.py
    output: isa/runs/fasttext-unseen.ipynb
    parameters:
      name: isa/fasttext-unseen
      vectors: fasttext-unseen
      variants: {paper: {}}
      seeds: [0, 1, 2]
    uses: *sato-fasttext
    data: [english-wordnet-2020/, hypernymy/, wikipedia/]
    needs: [fasttext]
    nbval: false

  - name: isa/points
    notebook: isa/points.py
    output: isa/runs/points.ipynb
    uses: [
      datasets/hypernymy.py, datasets/wordnet*.py, experiments/sato/pictures.py,
      experiments/sato/protocol.py, experiments/sato/runs.py, isa/angles.py, isa/descent.py,
      isa/fitting.py, isa/holdout.py, isa/losses.py, isa/network.py, isa/relations.py,
      isa/scorer.py, isa/scores.py, isa/vectors/base.py, isa/vectors/spacy.py,
      metrics/calibration.py, metrics/ranking.py, text/terms.py]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/baselines-spacy
    notebook: isa/baselines.py
    output: isa/runs/baselines-spacy.ipynb
    uses: [
      datasets/hypernymy.py, datasets/wordnet*.py, experiments/sato/baselines.py,
      experiments/sato/lear.py, experiments/sato/protocol.py, experiments/sato/taxonomies.py,
      isa/angles.py, isa/losses.py, isa/relations.py, isa/scores.py, isa/vectors/base.py,
      isa/vectors/spacy.py, metrics/ranking.py, text/terms.py]
    data: [english-wordnet-2020/, hypernymy/, spacy/, taxonomies/]
    needs: [vectors]
    nbval: false

  - name: isa/baselines-fasttext
    notebook: isa/baselines.py
    output: isa/runs/baselines-fasttext.ipynb
    parameters:
      name: isa/baselines-fasttext
      vectors: fasttext
      seeds: [0]
    uses: [
      datasets/hypernymy.py, datasets/wikipedia.py, datasets/wordnet*.py,
      experiments/sato/baselines.py, experiments/sato/inputs.py, experiments/sato/lear.py,
      experiments/sato/protocol.py, experiments/sato/taxonomies.py, isa/angles.py, isa/losses.py,
      isa/relations.py, isa/scores.py, isa/vectors/base.py, isa/vectors/subwords.py,
      metrics/ranking.py, text/terms.py, text/words.py]
    data: [english-wordnet-2020/, hypernymy/, wikipedia/, taxonomies/]
    needs: [fasttext]
    nbval: false

  - name: isa/pretrained
    notebook: isa/pretrained.py
    output: isa/runs/pretrained.ipynb
    uses: [
      datasets/hypernymy.py, datasets/wordnet*.py, experiments/sato/near_misses.py,
      experiments/sato/packaging.py, experiments/sato/protocol.py, experiments/sato/runs.py,
      isa/angles.py, isa/descent.py, isa/fitting.py, isa/holdout.py, isa/losses.py,
      isa/network.py, isa/refined.py, isa/relations.py, isa/roles.py, isa/scorer.py,
      isa/scores.py, isa/storage.py, isa/vectors/base.py, isa/vectors/compact.py,
      isa/vectors/spacy.py, metrics/calibration.py, metrics/ranking.py, text/terms.py]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/refined
    notebook: isa/refined.py
    output: isa/runs/refined.ipynb
    uses: [
      datasets/hypernymy.py, datasets/wordnet*.py, experiments/sato/beyond.py,
      experiments/sato/near_misses.py, experiments/sato/placing.py, experiments/sato/protocol.py,
      experiments/sato/runs.py, experiments/sato/taxonomies.py, isa/angles.py, isa/descent.py,
      isa/evidence.py, isa/fitting.py, isa/holdout.py, isa/losses.py, isa/network.py,
      isa/placer.py, isa/refined.py, isa/relations.py, isa/roles.py, isa/scorer.py, isa/scores.py,
      isa/taxonomy.py, isa/vectors/base.py, isa/vectors/spacy.py, metrics/calibration.py,
      metrics/ranking.py, text/terms.py]
    data: [english-wordnet-2020/, hypernymy/, spacy/, taxonomies/]
    needs: [vectors]
    nbval: false

  - name: isa/science
    notebook: isa/upkeep.py
    output: isa/runs/science.ipynb
    uses: &upkeep [
      datasets/hypernymy.py, experiments/sato/placing.py, experiments/sato/taxonomies.py,
      experiments/sato/upkeep.py, isa/checking.py, isa/evidence.py, isa/placer.py,
      isa/pretrained/english.ctree, isa/refined.py, isa/scorer.py, isa/scores.py, isa/taxonomy.py,
      isa/vectors/base.py, isa/vectors/compact.py, text/encoder.py, text/terms.py]
    data: [hypernymy/, taxonomies/]
    needs: [encoder]
    nbval: false

  - name: isa/venues
    notebook: isa/upkeep.py
    output: isa/runs/venues.ipynb
    parameters:
      name: isa/venues
      taxonomy: venues
    uses: *upkeep
    data: [hypernymy/, place-types/foursquare]
    needs: [encoder]
    nbval: false

  - name: isa/table1
    notebook: isa/table1.py
    output: isa/table1.ipynb
    uses: [experiments/sato/findings.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/table2
    notebook: isa/table2.py
    output: isa/table2.ipynb
    uses: [experiments/sato/findings.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/tables34
    notebook: isa/tables34.py
    output: isa/tables34.ipynb
    uses: [experiments/sato/findings.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/figures
    notebook: isa/figures.py
    output: isa/figures.ipynb
    uses: [experiments/sato/findings.py, viz/isa.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/learns
    notebook: isa/learns.py
    output: isa/learns.ipynb
    uses: [experiments/sato/findings.py, viz/isa.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/scorecard
    notebook: isa/scorecard.py
    output: isa/scorecard.ipynb
    uses: [experiments/sato/findings.py]
    reads: [results/isa, reported/sato.csv]

  - name: isa/beyond
    notebook: isa/beyond.py
    output: beyond/isa.ipynb
    uses: [experiments/sato/findings.py, viz/isa.py]
    reads: [results/isa, reported/sato.csv]

  # Last, as it reads every result.
  - name: results
    notebook: provenance.py
    output: manual/results.ipynb
    reads: [results]
