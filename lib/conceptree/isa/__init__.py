"""Is one term a kind of another? After Sato et al., also for terms that no thesaurus lists."""

from conceptree.isa.estimator import IsA

__all__ = ["IsA"]
