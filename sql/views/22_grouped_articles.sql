-- One row is an article that alignment groups into events: one that may be in a
-- triplet, or that only its length keeps out.
create or replace macro grouped_articles(no_filter) as table
select
    article_id,
    outlet,
    outlets.position,
    published_on,
    title,
    text,
    text_sha256,
    word_count,
    wire_agency is not null as is_wire,
    rejection is null or no_filter as is_alignable,
from filtered_articles
inner join outlets using (outlet)
where
    (rejection is null or rejection in ('too_short', 'too_long') or (no_filter and defect is null))
    and (twin_id is null or twin_id not in (select article_id from standing_twins(no_filter)));

-- The months whose alignment reads an article of this day.
create or replace macro months_within(day, margin_days) as
generate_series(
    date_trunc('month', day - margin_days::integer)::timestamp,
    (day + margin_days::integer)::timestamp,
    interval 1 month
)::date[];
