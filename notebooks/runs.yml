# Every committed notebook of the book, in the order in which they run.
#
#   name        for `make reproduce RUN=`; its result, if it has one, is data/results/NAME.json
#   notebook    the source, in notebooks/
#   output      the executed notebook, in book/
#   parameters  values for the source's parameters cell
#   uses        the code that its numbers depend on: glob patterns in lib/conceptree/
#   data        the pinned files that it loads: the starts of their names in datasets/sources.tsv
#   reads       the results and reported figures that it reads: glob patterns in data/
#   needs       what nbval skips it without, beside its data: vectors, encoder, fasttext
#   nbval       false for a run that is too long for `make test`

runs:
  - name: features/buildings
    notebook: features/buildings.py
    output: features/buildings.ipynb
    parameters: {name: features/buildings}
    uses: [features/*.py, text, metrics/trees.py, datasets/buildings.py]
    data: [buildings/]
