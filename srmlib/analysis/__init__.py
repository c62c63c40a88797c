"""Which threshold to use on your own scores, and how sure to be."""
