"""The experiments of Alshaikh, Bouraoui and Schockaert (2020)."""
