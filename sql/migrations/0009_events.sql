-- One row is an article's place in an event, as the alignment of the article's own month found it.
create table event_members (
    month date not null,
    article_id varchar not null,
    published_on date not null,
    -- The earliest article that this month's alignment put in the event. It may be of the month before.
    earliest_id varchar not null,
    event_id varchar not null,
    -- The first day of the event.
    event_day date not null,
    -- 0 for a duplicate, and otherwise 1 plus the sum of its chances of reporting the same event as each other member.
    centrality float not null,
);

drop macro if exists candidate_id_of;
drop macro table if exists alignable_articles;
