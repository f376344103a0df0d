# Every committed notebook of the book, in the order in which they run.
#
#   name        for `make reproduce RUN=`; its result, if it has one, is data/results/NAME.json
#   notebook    the source, in notebooks/
#   output      the executed notebook, in book/
#   parameters  values for the source's parameters cell
#   methods     the methods whose numbers it depends on, of those in revisions.yml
#   data        the pinned files that it loads: the starts of their names in datasets/sources.tsv
#   reads       the results and reported figures that it reads: glob patterns in data/
#   needs       what nbval skips it without, beside its data: vectors, encoder, fasttext
#   nbval       false for a run that is too long for `make test`

runs:
  - name: features/buildings-mds
    notebook: features/domain.py
    output: features/runs/buildings-mds.ipynb
    parameters: {name: features/buildings-mds, domain: buildings}
    methods: [features-paper]
    data: [buildings/]

  - name: features/movies-mds
    notebook: features/domain.py
    output: features/runs/movies-mds.ipynb
    parameters: {name: features/movies-mds, domain: movies, tuning_set: true}
    methods: [features-paper]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: features/places-mds
    notebook: features/domain.py
    output: features/runs/places-mds.ipynb
    parameters: {name: features/places-mds, domain: places}
    methods: [features-paper]
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: features/bands-mds
    notebook: features/domain.py
    output: features/runs/bands-mds.ipynb
    parameters: {name: features/bands-mds, domain: bands}
    methods: [features-paper]
    data: [wikipedia/]
    nbval: false

  - name: features/organisations-mds
    notebook: features/domain.py
    output: features/runs/organisations-mds.ipynb
    parameters: {name: features/organisations-mds, domain: organisations}
    methods: [features-paper]
    data: [companies/]
    nbval: false

  - name: features/buildings-doc2vec
    notebook: features/domain.py
    output: features/runs/buildings-doc2vec.ipynb
    parameters: {name: features/buildings-doc2vec, domain: buildings, embedding: doc2vec, rescale: false}
    methods: [features-paper]
    data: [buildings/]
    nbval: false

  - name: features/buildings-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/buildings-doc2vec-rescaled.ipynb
    parameters: {name: features/buildings-doc2vec-rescaled, domain: buildings, embedding: doc2vec}
    methods: [features-paper]
    data: [buildings/]
    nbval: false

  - name: features/bands-doc2vec
    notebook: features/domain.py
    output: features/runs/bands-doc2vec.ipynb
    parameters: {name: features/bands-doc2vec, domain: bands, embedding: doc2vec, rescale: false}
    methods: [features-paper]
    data: [wikipedia/]
    nbval: false

  - name: features/bands-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/bands-doc2vec-rescaled.ipynb
    parameters: {name: features/bands-doc2vec-rescaled, domain: bands, embedding: doc2vec}
    methods: [features-paper]
    data: [wikipedia/]
    nbval: false

  - name: features/organisations-doc2vec
    notebook: features/domain.py
    output: features/runs/organisations-doc2vec.ipynb
    parameters: {name: features/organisations-doc2vec, domain: organisations, embedding: doc2vec, rescale: false}
    methods: [features-paper]
    data: [companies/]
    nbval: false

  - name: features/organisations-doc2vec-rescaled
    notebook: features/domain.py
    output: features/runs/organisations-doc2vec-rescaled.ipynb
    parameters: {name: features/organisations-doc2vec-rescaled, domain: organisations, embedding: doc2vec}
    methods: [features-paper]
    data: [companies/]
    nbval: false

  - name: features/buildings-tree
    notebook: features/buildings.py
    output: features/buildings.ipynb
    methods: [features-paper]
    data: [buildings/]
    reads: [reported/alshaikh-*]

  - name: features/figure1
    notebook: features/figure1.py
    output: features/figure1.ipynb
    methods: [features-paper]
    data: [companies/]
    nbval: false

  - name: features/movies-tree
    notebook: features/movies.py
    output: features/table4.ipynb
    methods: [features-paper]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: features/table1
    notebook: features/table1.py
    output: features/table1.ipynb
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/table2
    notebook: features/table2.py
    output: features/table2.ipynb
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/table3
    notebook: features/table3.py
    output: features/table3.ipynb
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: features/figure2
    notebook: features/figure2.py
    output: features/figure2.ipynb
    reads: [reported/alshaikh-*, results/features/places-mds.json, results/features/bands-mds.json]

  - name: features/figure3
    notebook: features/figure3.py
    output: features/figure3.ipynb
    reads: [results/features/movies-tree.json]

  - name: features/scorecard
    notebook: features/scorecard.py
    output: features/scorecard.ipynb
    reads: [reported/alshaikh-*, "results/features/*-mds.json", "results/features/*-doc2vec*.json"]

  - name: speed/buildings
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-buildings.ipynb
    parameters: {benchmark: buildings}
    methods: [features-paper]
    data: [buildings/]
    nbval: false

  - name: speed/wikipedia
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-wikipedia.ipynb
    parameters: {benchmark: wikipedia}
    methods: [features-paper]
    data: [wikipedia/]
    nbval: false

  - name: speed/encoder
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-encoder.ipynb
    parameters: {benchmark: encoder}
    methods: [features-refined]
    data: [banking77/]
    needs: [encoder]
    nbval: false

  - name: speed/fits
    notebook: beyond/fit_runs.py
    output: beyond/runs/speed-fits.ipynb
    methods: [features-refined]
    data: [banking77/, movie, imdb-reviews/, companies/, place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: speed/scale
    notebook: beyond/speed_runs.py
    output: beyond/runs/speed-scale.ipynb
    parameters: {benchmark: scale}
    methods: [features-refined]
    data: [wikipedia/]
    nbval: false

  - name: streaming/queries
    notebook: beyond/streaming_runs.py
    output: beyond/runs/streaming-queries.ipynb
    parameters: {name: streaming/queries, baseline: 9fe4b99, sizes: [5000]}
    methods: [features-refined]
    data: [banking77/]
    nbval: false

  - name: streaming/tagging
    notebook: beyond/streaming_runs.py
    output: beyond/runs/streaming-tagging.ipynb
    parameters: {name: streaming/tagging, sizes: [20000, 200000], repeats: 1}
    methods: [features-refined]
    data: [banking77/]
    needs: [encoder]
    nbval: false

  - name: streaming/counting
    notebook: beyond/streaming_runs.py
    output: beyond/runs/streaming-counting.ipynb
    parameters:
      name: streaming/counting
      embedder: weighted-lsa
      commands:
        tag: tag model.ctree long.csv -o tags.parquet
        tag --jobs 2: tag model.ctree long.csv -o tags.parquet --jobs 2
        fit --sample 10000: fit long.csv -o sample.ctree --sample 10000 --embedder weighted-lsa
      repeats: 1
    methods: [features-refined]
    data: [banking77/]
    nbval: false

  - name: like/quality
    notebook: analyst/like.py
    output: beyond/like.ipynb
    methods: [features-refined]
    data: [movie, imdb-reviews/, companies/]
    nbval: false

  - name: like/waiting
    notebook: analyst/waiting.py
    output: beyond/like-waiting.ipynb
    methods: [features-refined]
    data: [movie, imdb-reviews/, companies/]
    nbval: false

  - name: coding/quality
    notebook: analyst/coding.py
    output: beyond/coding.ipynb
    methods: [features-refined]
    data: [coded/, banking77/, sib-200/]
    nbval: false

  - name: coding/survey
    notebook: analyst/survey.py
    output: manual/survey.ipynb
    methods: [features-refined]
    data: [coded/nhs-fft.csv]
    nbval: false

  - name: own-file
    notebook: analyst/own_file.py
    output: manual/own-file.ipynb
    methods: [features-refined]
    nbval: false

  - name: beyond/peers-coded
    notebook: beyond/themes_peers.py
    output: beyond/runs/peers-coded.ipynb
    parameters:
      name: beyond/peers-coded
      data_sets: [patients, restaurants, bank]
    methods: [features-paper]
    data: [coded/, banking77/]
    needs: [encoder]
    nbval: false

  - name: beyond/peers-languages
    notebook: beyond/themes_peers.py
    output: beyond/runs/peers-languages.ipynb
    parameters:
      name: beyond/peers-languages
      data_sets: [English, German, Spanish, Hebrew, Chinese, Japanese, Korean, Thai, Mixed]
      paper: false
    methods: [features-paper]
    data: [sib-200/]
    needs: [encoder]
    nbval: false

  - name: beyond/refined-coded
    notebook: beyond/themes.py
    output: beyond/runs/refined-coded.ipynb
    parameters:
      name: beyond/refined-coded
      data_sets: [patients, restaurants, bank]
    methods: [features-refined]
    data: [coded/, banking77/]
    needs: [encoder]
    nbval: false

  - name: beyond/refined-languages
    notebook: beyond/themes.py
    output: beyond/runs/refined-languages.ipynb
    parameters:
      name: beyond/refined-languages
      data_sets: [English, German, Spanish, Hebrew, Chinese, Japanese, Korean, Thai, Mixed]
      refits: 1
    methods: [features-refined]
    data: [sib-200/]
    needs: [encoder]
    nbval: false

  - name: beyond/peers-places
    notebook: beyond/peers.py
    output: beyond/runs/peers-places.ipynb
    parameters: {name: beyond/peers-places, domain: places, encoder: ""}
    methods: [features-paper]
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: beyond/peers-movies
    notebook: beyond/peers.py
    output: beyond/runs/peers-movies.ipynb
    parameters: {name: beyond/peers-movies, domain: movies, encoder: ""}
    methods: [features-paper]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: beyond/peers-bands
    notebook: beyond/peers.py
    output: beyond/runs/peers-bands.ipynb
    parameters: {name: beyond/peers-bands, domain: bands, encoder: ""}
    methods: [features-paper]
    data: [wikipedia/]
    nbval: false

  - name: beyond/peers-organisations
    notebook: beyond/peers.py
    output: beyond/runs/peers-organisations.ipynb
    parameters: {name: beyond/peers-organisations, domain: organisations}
    methods: [features-paper]
    data: [companies/]
    nbval: false

  - name: beyond/peers-buildings
    notebook: beyond/peers.py
    output: beyond/runs/peers-buildings.ipynb
    parameters: {name: beyond/peers-buildings, domain: buildings, encoder: ""}
    methods: [features-paper]
    data: [buildings/]
    nbval: false

  - name: beyond/refined-places
    notebook: beyond/refined.py
    output: beyond/runs/refined-places.ipynb
    parameters: {name: beyond/refined-places, domain: places}
    methods: [features-refined]
    data: [place-types/, wikipedia/, english-wordnet-2020/]
    nbval: false

  - name: beyond/refined-movies
    notebook: beyond/refined.py
    output: beyond/runs/refined-movies.ipynb
    parameters: {name: beyond/refined-movies, domain: movies}
    methods: [features-refined]
    data: [movie, imdb-reviews/]
    nbval: false

  - name: beyond/refined-bands
    notebook: beyond/refined.py
    output: beyond/runs/refined-bands.ipynb
    parameters: {name: beyond/refined-bands, domain: bands}
    methods: [features-refined]
    data: [wikipedia/]
    nbval: false

  - name: beyond/refined-organisations
    notebook: beyond/refined.py
    output: beyond/runs/refined-organisations.ipynb
    parameters: {name: beyond/refined-organisations, domain: organisations}
    methods: [features-refined]
    data: [companies/]
    nbval: false

  - name: beyond/refined-buildings
    notebook: beyond/refined.py
    output: beyond/runs/refined-buildings.ipynb
    parameters: {name: beyond/refined-buildings, domain: buildings}
    methods: [features-refined]
    data: [buildings/]
    nbval: false

  - name: beyond/features
    notebook: beyond/features.py
    output: beyond/features.ipynb
    reads: [results/beyond, ratings/names.csv]

  - name: beyond/trees
    notebook: beyond/trees.py
    output: beyond/trees.ipynb
    reads: [results/beyond]

  - name: beyond/speed
    notebook: beyond/speed.py
    output: beyond/speed.ipynb
    reads: [results/speed]

  - name: beyond/streaming
    notebook: beyond/streaming.py
    output: beyond/streaming.ipynb
    reads: [results/streaming]

  - name: reading
    notebook: beyond/reading.py
    output: beyond/reading.ipynb
    data: [banking77/, coded/nhs, taxonomies/austin, movielens/movies, wikipedia/, sib-200/]
    nbval: false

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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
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
    methods: [isa-paper]
    data: [english-wordnet-2020/, hypernymy/, wikipedia/]
    needs: [fasttext]
    nbval: false

  - name: isa/points
    notebook: isa/points.py
    output: isa/runs/points.ipynb
    methods: [isa-paper]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/baselines-spacy
    notebook: isa/baselines.py
    output: isa/runs/baselines-spacy.ipynb
    methods: [isa-paper]
    data: [english-wordnet-2020/, hypernymy/, spacy/, taxonomies/science]
    needs: [vectors]
    nbval: false

  - name: isa/baselines-fasttext
    notebook: isa/baselines.py
    output: isa/runs/baselines-fasttext.ipynb
    parameters:
      name: isa/baselines-fasttext
      vectors: fasttext
      seeds: [0]
    methods: [isa-paper]
    data: [english-wordnet-2020/, hypernymy/, wikipedia/, taxonomies/science]
    needs: [fasttext]
    nbval: false

  - name: isa/pretrained
    notebook: isa/pretrained.py
    output: isa/runs/pretrained.ipynb
    methods: [isa-refined]
    data: [spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/packaged
    notebook: isa/packaged.py
    output: isa/runs/packaged.ipynb
    methods: [isa-refined]
    data: [english-wordnet-2020/, hypernymy/]
    nbval: false

  - name: isa/refined
    notebook: isa/refined.py
    output: isa/runs/refined.ipynb
    methods: [isa-refined]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    needs: [vectors]
    nbval: false

  - name: isa/usual-weights
    notebook: isa/usual_weights.py
    output: isa/runs/usual-weights.ipynb
    methods: [isa-refined, isa-taxonomies]
    data: [
      taxonomies/science, place-types/foursquare, taxonomies/iab-content-3, taxonomies/naics,
      taxonomies/austin, taxonomies/eco, taxonomies/kldb, banking77/]
    needs: [encoder]
    nbval: false

  - name: isa/iab-content
    notebook: isa/upkeep.py
    output: isa/runs/iab-content.ipynb
    parameters: {name: isa/iab-content, taxonomy: iab-content}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/iab-content-3]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/iab-products
    notebook: isa/upkeep.py
    output: isa/runs/iab-products.ipynb
    parameters: {name: isa/iab-products, taxonomy: iab-products}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/iab-adproduct]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/audioset
    notebook: isa/upkeep.py
    output: isa/runs/audioset.ipynb
    parameters: {name: isa/audioset, taxonomy: audioset, described: true}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/audioset]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/physh
    notebook: isa/upkeep.py
    output: isa/runs/physh.ipynb
    parameters: {name: isa/physh, taxonomy: physh}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/physh]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/uat
    notebook: isa/upkeep.py
    output: isa/runs/uat.ipynb
    parameters: {name: isa/uat, taxonomy: uat, seeds: [0]}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/uat]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/kldb
    notebook: isa/upkeep.py
    output: isa/runs/kldb.ipynb
    parameters: {name: isa/kldb, taxonomy: kldb}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/kldb]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/anatomy
    notebook: isa/upkeep.py
    output: isa/runs/anatomy.ipynb
    parameters: {name: isa/anatomy, taxonomy: anatomy, seeds: [0]}
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/mouse-anatomy]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/filing
    notebook: isa/filing.py
    output: isa/runs/filing.ipynb
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/naics, taxonomies/austin, taxonomies/iab-content1, taxonomies/iab-adproduct]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/filing-cost
    notebook: isa/filing_cost.py
    output: isa/runs/filing-cost.ipynb
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/naics, taxonomies/austin]
    reads: [results/isa/usual-weights.json]
    needs: [encoder]
    nbval: false

  - name: isa/building
    notebook: isa/building.py
    output: isa/runs/building.ipynb
    methods: [isa-refined, isa-taxonomies]
    data: [taxonomies/science]
    reads: [results/isa/usual-weights.json]
    nbval: false

  - name: isa/worked
    notebook: isa/worked.py
    output: isa/worked.ipynb
    methods: [isa-paper]
    data: [english-wordnet-2020/, hypernymy/, spacy/]
    reads: [reported/sato.csv, results/isa/spacy.json]
    needs: [vectors]
    nbval: false

  - name: isa/table1
    notebook: isa/table1.py
    output: isa/table1.ipynb
    reads: &sato [
      reported/sato.csv, results/isa/spacy.json, results/isa/fasttext*, results/isa/epochs-*,
      results/isa/losses.json, results/isa/dimensions.json, results/isa/negatives.json,
      results/isa/baselines-*, results/isa/points.json]

  - name: isa/table2
    notebook: isa/table2.py
    output: isa/table2.ipynb
    reads: *sato

  - name: isa/tables34
    notebook: isa/tables34.py
    output: isa/tables34.ipynb
    reads: *sato

  - name: isa/figures
    notebook: isa/figures.py
    output: isa/figures.ipynb
    reads: *sato

  - name: isa/learns
    notebook: isa/learns.py
    output: isa/learns.ipynb
    reads: *sato

  - name: isa/scorecard
    notebook: isa/scorecard.py
    output: isa/scorecard.ipynb
    reads: *sato

  - name: isa/beyond
    notebook: isa/beyond.py
    output: beyond/isa.ipynb
    reads: [
      reported/sato.csv, results/isa/spacy.json, results/isa/baselines-spacy.json,
      results/isa/pretrained.json, results/isa/packaged.json, results/isa/refined.json]

  - name: isa/taxonomies
    notebook: isa/taxonomies.py
    output: beyond/taxonomies.ipynb
    reads: [
      results/isa/iab-*, results/isa/audioset.json, results/isa/physh.json, results/isa/uat.json,
      results/isa/kldb.json, results/isa/anatomy.json, results/isa/building.json,
      results/isa/usual-weights.json, ratings/check.csv]

  - name: isa/filing-chapter
    notebook: isa/filing_chapter.py
    output: beyond/filing.ipynb
    reads: [results/isa/filing.json, results/isa/filing-cost.json]

  - name: canary/features-paper
    notebook: checks/canary.py
    output: canary/runs/features-paper.ipynb
    parameters: {method: features-paper}
    methods: [features-paper]

  - name: canary/isa-paper
    notebook: checks/canary.py
    output: canary/runs/isa-paper.ipynb
    parameters: {method: isa-paper}
    methods: [isa-paper]

  - name: canary/features-refined
    notebook: checks/canary.py
    output: canary/runs/features-refined.ipynb
    parameters: {method: features-refined}
    methods: [features-refined]

  - name: canary/isa-refined
    notebook: checks/canary.py
    output: canary/runs/isa-refined.ipynb
    parameters: {method: isa-refined}
    methods: [isa-refined]

  - name: canary/isa-taxonomies
    notebook: checks/canary.py
    output: canary/runs/isa-taxonomies.ipynb
    parameters: {method: isa-taxonomies}
    methods: [isa-taxonomies]

  # Last, as it reads every result.
  - name: results
    notebook: provenance.py
    output: manual/results.ipynb
    reads: [results]
