"""The default method: themes by meaning."""
