"""Today's articles, listed by the outlets' own feeds and fetched from their own sites."""
