title: conceptree
author: The conceptree developers
copyright: "2026"
only_build_toc_files: false

execute:
  # papermill has run them already.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath, substitution]

html:
  use_multitoc_numbering: false

launch_buttons:
  notebook_interface: classic
  binderhub_url: ""

sphinx:
  local_extensions:
    offline_math: book/_ext
    search_order: book/_ext
    version_number: book/_ext
  config:
    # Listed whole, to leave out sphinx_thebe: it is unused, and its script fails on every page.
    extensions:
      - jupyter_book
      - myst_nb
      - offline_math
      - search_order
      - version_number
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_external_toc
      - sphinx_togglebutton
      - sphinxcontrib.bibtex
    include_patterns: ["book/**.md", "book/**.ipynb"]
    html_math_renderer: svg
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [book.js]
    html_search_scorer: book/_ext/search_scorer.js
    # The page that the search lists first for these words.
    search_keywords:
      book/manual/install: install, installation, pip, offline
      book/manual/own-data: >-
        csv, tsv, excel, xlsx, json, parquet, spreadsheet, spss, ris, bibtex, encoding, separator,
        date, dates, force, overwrite, privacy, personal data
      book/manual/coding: >-
        coding, code, codes, codebook, code frame, survey, audit, undo, sentiment, tone, complaints
      book/manual/report: report, dashboard, html
      book/manual/classifying: classify, categorise, categorize, map, mapping, crosswalk, sssom
      book/manual/words: language, stop words
      book/manual/big-tables: memory, large file, million rows, dask
      book/manual/counting: crosstab, cross-tab, weights, significance
      book/manual/taxonomies: taxonomy, thesaurus, ontology
      book/manual/taxonomy-files: skos, owl, obo, rdf, turtle, diff, apply, deprecated, naics
      book/manual/help: error, troubleshooting
      book/manual/data: licence, license, mirror
      book/manual/reproducing: papermill, parameters
      book/manual/architecture: contributing, tests
      book/tutorials/features: topic, topics, theme, themes, topic model, subtopics
    autodoc_typehints: none
    default_role: code
    nitpick_ignore_regex: [["py:class", "numpy\\..*"]]
    napoleon_use_param: false
    napoleon_use_rtype: false
    myst_heading_anchors: 3
    nb_merge_streams: true
    # Captions are Markdown that a cell displays, with links to other pages.
    nb_render_markdown_format: myst
    bibtex_bibfiles: [book/references.bib]
    bibtex_reference_style: author_year
    bibtex_default_style: plain
