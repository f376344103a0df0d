"""English words that say nothing about a thing, although they are no function words."""

_WORDS = """
able absolutely according actual actually addition additional additionally ago allow allowed
allowing allows apparently appear appeared appears approximately april ask asked august available
away based basically began begin beginning begins believe better big bit bring brings brought
called came certain certainly clearly come comes coming completely consider considered consist
consisting consists contain containing contains corresponding couple currently day days december
decide decided definitely described despite different doing early easily eg end entire entirely
especially essentially et etc eventually exactly example extremely fact fairly far february feel
feels felt finally finds followed following follows generally gets getting given gives giving goes
going gone gonna good got gotten great guess guy guys happen happened happens held highly honestly
ie immediately important inc include included includes including indeed initially instead involved
january july june just keeps kind kinda knew know known knows largely late later leave leaves let
lets like liked likely literally little ll look looked looking looks lot lots main mainly make
makes making march maybe mean means meant mention mentioned merely need needed needs nice non note
noted november obviously october offer offered offering offers oh ok okay optional originally
overall particular particularly people possible possibly pretty previous previously primarily
probably provide provided provides providing quite real really reason receive received recent
recently referred regarding related relatively remain remained remains respectively said saw say
saying says seeing seen sees september shown similar simply slightly somewhat soon sort specific
specifically specified start started starts stuff subsequently supposed sure taken takes taking
tell tells thing things think thinking thought time times told took totally tried tries truly try
trying typically unless use used uses using usual usually various vs want wanted wants watch
watched watching way ways went whatsoever whilst wonder yeah year years yes
"""
_FILLERS = frozenset(_WORDS.split())


def is_filler(term: str) -> bool:
    """Whether `term` is a filler, or a phrase of nothing else."""
    return all(word in _FILLERS for word in term.split(" "))
