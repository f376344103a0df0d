"""Data sets, one module a source, and the cache that they are downloaded into."""
