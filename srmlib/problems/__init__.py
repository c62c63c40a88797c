"""Questions, and the marking of answers to them. Nothing here displays or records."""
