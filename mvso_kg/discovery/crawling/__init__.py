"""Photo metadata from Flickr's search."""
