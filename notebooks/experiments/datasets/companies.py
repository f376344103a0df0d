"""Listed companies of six countries, standing in for the paper's organisations."""

import json

import ftfy

from conceptree.datasets.cache import fetch, sources
from conceptree.datasets.catalogue import Catalogue, label_table

_TASKS = {"Country": "country", "Headquarter loc.": "city", "Sector": "sector"}


def load_companies() -> Catalogue:
    """Return each company once, although many are listed on several exchanges."""
    companies: dict[str, dict[str, str]] = {}
    summaries = set()
    for file in sorted(name for name in sources() if name.startswith("companies/")):
        for listing in json.loads(fetch(file).read_bytes()).values():
            company = {key: ftfy.fix_text(value or "").strip() for key, value in listing.items()}
            name, summary = company["long_name"] or company["short_name"], company["summary"]
            if name and summary and name not in companies and summary not in summaries:
                companies[name] = company
                summaries.add(summary)
    labels = {
        task: label_table([c[key]] if c[key] else None for c in companies.values())
        for task, key in _TASKS.items()
    }
    texts = [company["summary"] for company in companies.values()]
    return Catalogue("Organisations", "stand-in", list(companies), texts, labels=labels)
