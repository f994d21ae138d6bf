"""The pattern of a proper name: capitalised words, and the particles between them."""

from liasse.extraction import vocabulary

CAPITAL = "[A-ZÀ-ÖØ-ÞŒŠŽŁ]"
WORD = rf"{CAPITAL}[^\W\d_]{{0,30}}+(?:[-'’][^\W\d_]{{1,30}}+){{0,5}}+"
PARTICLES = frozenset(vocabulary.table("particles"))
_PARTICLE = rf"(?:(?:{vocabulary.any_of('particles')}) |[dl]['’])"
PROPER_NAME = rf"{WORD}(?: {_PARTICLE}{{0,2}}{WORD}){{0,4}}"
