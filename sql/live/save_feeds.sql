-- Stores a reading of an outlet's feeds in place of the last one.
delete from stored_feeds where outlet = $outlet;
insert into stored_feeds by name from new_feeds;

delete from stored_feed_gaps where outlet = $outlet and is_open;
insert into stored_feed_gaps by name from new_gaps;
