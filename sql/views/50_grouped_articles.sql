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
    article_id in (select article_id from alignable_articles(no_filter)) as is_alignable,
from filtered_articles
inner join outlets using (outlet)
where is_alignable or rejection in ('too_short', 'too_long');
