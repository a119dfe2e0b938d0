-- What live runs remember. Times are in UTC, and days are the outlet's own.

-- One row is a feed, a sitemap, an index of sitemaps, or the home page on which feeds were sought.
create table stored_feeds (
    outlet varchar not null,
    url varchar not null,
    checked_at timestamp not null,
    kind varchar not null,
    read_at timestamp,
    error varchar,
    -- Where permanent redirects led.
    moved_to varchar,
    etag varchar,
    last_modified varchar,
    -- The addresses that it held when it last held any.
    items varchar[] not null,
    newest_item_at timestamp,
);

-- One row is a span of days of which a feed may have had items that no run saw.
create table stored_feed_gaps (
    outlet varchar not null,
    feed varchar not null,
    first_day date not null,
    last_day date not null,
    reason varchar not null,
    -- The next reading may close it.
    is_open boolean not null,
);

-- One row is an article's address, from a feed or a user's list.
create table stored_links (
    link_key varchar not null,
    outlet varchar not null,
    url varchar not null,
    listed_at timestamp not null,
    published_at timestamp,
    -- Null unless a feed listed it.
    day date,
    outcome varchar not null,
    cause varchar,
    attempts integer not null,
    -- The key of the address at which its page was found, after any redirects.
    fetched_as varchar,
);
