-- One row is a feed as its last reading left it.
from stored_feeds;
