"""Take statements out of JSON-LD and put others in, leaving the rest of the text."""

from collections.abc import Callable, Iterator
from typing import Any

from rdflib import Graph
from rdflib.plugins.serializers.jsonld import from_rdf
from rdflib.plugins.shared.jsonld.context import Context

from conceptree.taxonomies.json_text import load_json, with_value
from conceptree.taxonomies.rdf.parsing import BASE, Changes, parse

Record = dict[str, Any]


def edit(text: str, find_changes: Callable[[Graph], Changes]) -> str:
    """New statements are spelt by the file's context, and join their subject's record."""
    value = load_json(text)
    removed, added, _ = find_changes(parse(text, "json-ld", ""))
    stated = value.get("@context") if isinstance(value, dict) else None
    context, gone = Context(stated, base=BASE), {tuple(map(str, triple)) for triple in removed}
    records = sorted(_records(value, context), key=len)
    # A link may hold the other concept's whole record, which must stay.
    loose = [held for record in records for held in _unlink(record, context, gone) if len(held) > 1]
    fullest = {context.resolve(context.get_id(record)): record for record in records}
    graph = Graph()
    for triple in added:
        graph.add(triple)
    for new in sorted(_records(from_rdf(graph, stated, base=BASE), context), key=context.get_id):
        keys = sorted(new.keys() - {"@context"}, key=lambda key: (key != context.id_key, key))
        new = {key: new[key] for key in keys}
        if (old := fullest.get(context.resolve(context.get_id(new)))) is None:
            loose += [new] * (len(new) > 1)
        elif len(new) > 1:
            old |= {k: _merged(old.get(k), part) for k, part in new.items() if k != context.id_key}
    if loose and isinstance(value, dict):
        key = context.graph_key if context.graph_key in value else "@included"
        value[key] = [*_listed(value.get(key, [])), *loose]
    return with_value(text, value if isinstance(value, dict) else value + loose)


def _records(value: Any, context: Context) -> Iterator[Record]:
    """The objects that have an id, at any depth."""
    for item in _listed(value):
        if isinstance(item, dict):
            if isinstance(context.get_id(item), str):
                yield item
            for key in item:
                yield from _records(item[key], context) if key != "@context" else ()


def _unlink(record: Record, context: Context, gone: set[tuple[str, ...]]) -> Iterator[Record]:
    """Take statements out of a record, and give the records that they held."""
    subject = context.resolve(context.get_id(record))
    for key in list(record):
        items = _listed(record[key])
        if dropped := [item for item in items if gone & _statements(subject, key, item, context)]:
            record[key] = [item for item in items if item not in dropped]
            if not record[key]:
                del record[key]
            yield from (item for item in dropped if isinstance(item, dict) and context.get_id(item))


def _statements(subject: str, key: str, item: Any, context: Context) -> set[tuple[Any, ...]]:
    """What a key and one of its values may state: the value is a text or an address."""
    if isinstance(item, dict):
        item = context.get_id(item) or context.get_value(item)
    if not isinstance(item, str):
        return set()
    is_reversed = key in context.terms and context.terms[key].reverse
    triples = ((subject, context.expand(key), end) for end in (item, context.resolve(item)))
    return {triple[::-1] if is_reversed else triple for triple in triples}


def _merged(old: Any, new: Any) -> Any:
    """All the values of both. Texts may be listed by language."""
    if isinstance(old, dict) and isinstance(new, dict) and not {"@id", "id", "@value"} & set(new):
        return old | {tag: _merged(old.get(tag), texts) for tag, texts in new.items()}
    return new if old is None else [*_listed(old), *sorted(_listed(new), key=str)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
