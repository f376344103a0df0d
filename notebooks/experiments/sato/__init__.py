"""The protocols and baselines of Sato et al., and our tests of the default method."""
