"""Find and count the topics in a table of texts, and check, extend and apply taxonomies.

Names are imported on first use, so that the command line starts without scikit-learn or pandas.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# All that is public. A name is imported from `conceptree`, and stands here with its definition.
_PUBLIC = {
    "FeatureHierarchy": "features.estimator.FeatureHierarchy",
    "FeatureTree": "features.tree.FeatureTree",
    "Feature": "features.tree.Feature",
    "read_entities": "io.tables.read_entities",
    "read_sample": "features.streaming.sample.read_sample",
    "write_scores": "viz.spreadsheet.write_scores",
    "write_report": "viz.report.write_report",
    "plot_tree": "viz.tree.plot_tree",
    "plot_explanation": "viz.explain.plot_explanation",
    "plot_comparison": "viz.share_chart.plot_comparison",
    "write_crosstab": "viz.crosstab.write_crosstab",
    "write_tags": "viz.spreadsheet.write_tags",
    "demo_entities": "datasets.demo.demo_entities",
    "load_builtin": "datasets.builtin.load_builtin",
    "builtin_entities": "datasets.builtin.builtin_entities",
    "IsA": "isa.IsA",
    "find_parents": "isa.tasks.placing.parents",
    "check_taxonomy": "isa.tasks.checking.check",
    "evaluate_parents": "isa.tasks.evaluating.evaluate",
    "classify_items": "isa.tasks.classifying.classify",
    "classify_chunks": "isa.tasks.classifying.classify_chunks",
    "map_taxonomies": "isa.tasks.mapping.map_taxonomies",
    "write_mapping": "viz.sssom.write_mapping",
    "build_taxonomy": "isa.tasks.building.build",
    "read_taxonomy": "taxonomies.reading.read_taxonomy",
    "show_taxonomy": "viz.taxonomy.outline.show_taxonomy",
    "write_taxonomy_page": "viz.taxonomy.write_taxonomy_page",
    "diff_taxonomies": "taxonomies.comparing.diff_taxonomies",
    "apply_decisions": "taxonomies.applying.apply_decisions",
    "open_vectors": "isa.vectors.open_vectors",
    "locate_vectors": "datasets.named_vectors.locate",
    "train_fasttext": "isa.vectors.train_fasttext",
    "wordnet_nouns": "datasets.wordnet_pairs.nouns",
    "plot_kinds": "viz.isa.kinds",
    "plot_placements": "viz.isa.placements",
    "overwriting": "io.writing.overwriting",
    "load": "loading.load",
    "InputError": "errors.InputError",
    "InputWarning": "errors.InputWarning",
}
__all__ = list(_PUBLIC)


def __getattr__(name: str) -> Any:
    if name not in _PUBLIC:
        raise AttributeError(f"module 'conceptree' has no attribute {name!r}")
    module, _, attribute = _PUBLIC[name].rpartition(".")
    return getattr(import_module(f"conceptree.{module}"), attribute)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
