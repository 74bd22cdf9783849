"""Something to look at on an empty site."""
