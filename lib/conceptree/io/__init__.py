"""Users' files in; arrays and JSON in and out."""
