"""The default features method against the paper's and against its peers."""
