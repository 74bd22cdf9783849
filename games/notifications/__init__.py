"""Whatever needs a person, on whichever page they are."""
