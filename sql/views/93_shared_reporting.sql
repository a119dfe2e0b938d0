create or replace view shared_reporting as
with passages as (
    select kind, article_id, outlet, sharing_of(other_panels, panels) as sharing
    from (
        select 'sentence' as kind, matching_id, article_id, other_panels from matched_sentences
        union all
        select 'quotation', matching_id, article_id, other_panels from matched_quotations
    )
    inner join scoped_articles using (matching_id, article_id)
    where is_compared
),

by_article as (
    select
        kind,
        article_id,
        outlet as member,
        count(*) as passages,
        count(*) filter (sharing = 'all') as in_all,
        count(*) filter (sharing = 'two') as in_two,
        count(*) filter (sharing = 'alone') as alone,
    from passages
    group by all
),

with_shares as (
    select *, sum(alone) over own / sum(passages) over own as share
    from by_article
    inner join comparison_sources using (member)
    window own as (partition by kind, panel, source)
)

select
    kind,
    panel,
    source as outlet,
    count(*) as articles,
    sum(passages)::bigint as passages,
    sum(in_all)::bigint as in_all,
    sum(in_two)::bigint as in_two,
    sum(alone)::bigint as alone,
    share as share_alone,
    -- The standard error of a ratio, with whole articles as the units.
    1.96 * sqrt(count(*) * var_samp(alone - share * passages)) / sum(passages) as margin,
from with_shares
group by kind, panel, source, share;

comment on view shared_reporting is 'One row is how much of an outlet''s or a panel''s sentences or quotations the others have too. Wire copy is left out.';
comment on column shared_reporting.kind is 'sentence or quotation.';
comment on column shared_reporting.panel is 'The key of the panel.';
comment on column shared_reporting.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column shared_reporting.articles is 'Its articles that have any.';
comment on column shared_reporting.passages is 'Its sentences or quotations.';
comment on column shared_reporting.in_all is 'Those that every panel that reported the event has.';
comment on column shared_reporting.in_two is 'Those that one of the two other panels has.';
comment on column shared_reporting.alone is 'Those that no other panel has.';
comment on column shared_reporting.share_alone is 'alone over passages.';
comment on column shared_reporting.margin is 'Half the width of a 95% interval for that share. It covers the choice of articles, but not the model''s errors.';
