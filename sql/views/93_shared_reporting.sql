create or replace view shared_reporting as
with passages as (
    select kind, event_id, article_id, outlet, sharing_of(other_panels, panels) as sharing
    from (
        select 'sentence' as kind, matching_id, article_id, other_panels from matched_sentences
        union all
        select 'quotation', matching_id, article_id, other_panels from matched_quotations
    )
    inner join scoped_articles using (matching_id, article_id)
    where is_compared
),

by_event as (
    select
        kind,
        panel,
        source,
        event_id,
        count(distinct article_id) as articles,
        count(*) as passages,
        count(*) filter (sharing = 'all') as in_all,
        count(*) filter (sharing = 'two') as in_two,
        count(*) filter (sharing = 'alone') as alone,
    from passages
    inner join comparison_sources on comparison_sources.member = passages.outlet
    group by all
),

with_shares as (
    select
        *,
        sum(alone) over own / sum(passages) over own as share,
        (sum(alone) over own - alone) / (sum(passages) over own - passages) as share_without,
    from by_event
    window own as (partition by kind, panel, source)
)

select
    kind,
    panel,
    source as outlet,
    sum(articles)::bigint as articles,
    sum(passages)::bigint as passages,
    sum(in_all)::bigint as in_all,
    sum(in_two)::bigint as in_two,
    sum(alone)::bigint as alone,
    share as share_alone,
    -- Student's t, to within 0.01 from ten events up, times the standard error of a jackknife over events.
    if(count(*) >= 10, (1.96 + 2.4 / (count(*) - 2)) * sqrt((count(*) - 1) * avg((share_without - share) ** 2)), null) as margin,
    count(*) as events,
    (select scope from stored_scope) as scope,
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
comment on column shared_reporting.margin is 'Half the width of a 95% interval for that share; null with fewer than ten events. The share rises with length, so compare panels in contrasts.';
comment on column shared_reporting.events is 'The events of those articles.';
comment on column shared_reporting.scope is 'The part of the study that was compared.';
