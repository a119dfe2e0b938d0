-- One row is a link whose page a live run found at another address.
select link_key, fetched_as from stored_links where fetched_as <> link_key;
