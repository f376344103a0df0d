"""The refined features method against the paper's, its peers, and itself with a step left out."""
