"""Train a model on a taxonomy. Only this folder imports torch."""
