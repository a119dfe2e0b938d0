create or replace view feeds as
select
    outlet,
    url,
    kind,
    case
        when error is not null then 'failing'
        when kind <> 'home page' and len(items) = 0 then 'empty'
        when kind <> 'index' and newest_item_at < read_at - interval 7 days then 'stale'
        else 'working'
    end as state,
    error,
    checked_at,
    read_at,
    newest_item_at,
from stored_feeds
semi join stored_outlets using (outlet);

comment on view feeds is 'One row is a feed that live runs ask, as the last of them found it.';
comment on column feeds.outlet is 'The outlet''s key.';
comment on column feeds.url is 'Its address.';
comment on column feeds.kind is 'feed (RSS or Atom), sitemap, index (of sitemaps), or the home page on which feeds were sought.';
comment on column feeds.state is 'working, failing, empty, or stale (its newest item is over a week old).';
comment on column feeds.error is 'Why it is failing.';
comment on column feeds.checked_at is 'When it was last asked, in UTC.';
comment on column feeds.read_at is 'When it was last read, in UTC.';
comment on column feeds.newest_item_at is 'The time that it gives for its newest item, in UTC.';

create or replace view feed_links as
select outlet, url, listed_at, published_at, outcome, cause from stored_links;

comment on view feed_links is 'One row is an address that was listed for a live run, and what became of it.';
comment on column feed_links.outlet is 'The outlet''s key.';
comment on column feed_links.url is 'The address as it was listed, before any redirect.';
comment on column feed_links.listed_at is 'When a run first saw it, in UTC.';
comment on column feed_links.published_at is 'The time that its feed gave, in UTC.';
comment on column feed_links.outcome is 'fetched or to_fetch; not_article, editorial, not_political, other_site or same_article; or disallowed (by robots.txt), refused, gone, failed or too_large.';
comment on column feed_links.cause is 'What happened when it was last tried, if that gave no page.';

create or replace view feed_gaps as
select outlet, feed, first_day, last_day, reason from stored_feed_gaps
union
select outlet, null, day, day, 'pages_missing'
from stored_links
where day is not null and outcome in ('fetched', 'to_fetch', 'disallowed', 'refused', 'failed', 'too_large')
group by outlet, day
having count(*) filter (outcome <> 'fetched') > count(*) / 10;

comment on view feed_gaps is 'One row is a span of days of which live runs may have missed some of an outlet''s articles.';
comment on column feed_gaps.outlet is 'The outlet''s key.';
comment on column feed_gaps.feed is 'The feed''s address; null for pages_missing.';
comment on column feed_gaps.first_day is 'The first day, in the outlet''s time zone.';
comment on column feed_gaps.last_day is 'The last day, included.';
comment on column feed_gaps.reason is 'before_first_reading; turned_over (it had moved on too far between two runs); feed_failing; day_not_over (at the last reading); or pages_missing (over a tenth of the day''s wanted pages).';
