"""Lists of addresses as a source: just those articles are fetched, from Common Crawl or from their sites."""
