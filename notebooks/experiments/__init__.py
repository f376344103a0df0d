"""What only the book needs: data loaders, protocols, baselines, benchmarks and figures."""
