-- One row is a term that an outlet or a panel uses more than the other articles of the same events do, by the
-- log-odds ratio with an informative Dirichlet prior (Monroe, Colaresi and Quinn 2008). An article counts a term once.
with events_of as (
    select matching_id, list(distinct outlet order by outlet) as outlets
    from scoped_articles
    where is_compared
    group by matching_id
),

triplets as (
    select matching_id, outlets, dense_rank() over (order by outlets) as grouping_id from events_of
),

counts as materialized (
    select grouping_id, outlet, term, count(*) as articles
    from (
        select grouping_id, outlet, unnest(string_split(first_terms, '|')) as term
        from read_sentences
        inner join scoped_articles using (reading_id)
        inner join triplets using (matching_id)
        where is_compared
    )
    group by all
),

-- For each outlet and panel, the articles that are its own and those that it is set against.
sides as (
    select grouping_id, position, source, other as outlet, bool_or(other = own) as is_own
    from (select distinct grouping_id, unnest(outlets) as own, outlets from triplets) as members
    inner join comparison_sources on comparison_sources.member = members.own
    cross join unnest(outlets) as others (other)
    group by all
),

uses as (
    select
        position,
        source,
        term,
        coalesce(sum(articles) filter (is_own), 0) as own,
        coalesce(sum(articles) filter (not is_own), 0) as other,
    from counts
    inner join sides using (grouping_id, outlet)
    where term in (select term from counts group by term having sum(articles) >= $least_articles)
    group by all
),

totals as (
    select position, source, sum(articles) filter (is_own) as own_total, sum(articles) filter (not is_own) as other_total
    from (select grouping_id, outlet, sum(articles) as articles from counts group by all)
    inner join sides using (grouping_id, outlet)
    group by all
),

scored as (
    select
        uses.*,
        $prior_share * (own + other) as prior,
        $prior_share * (own_total + other_total) as prior_total,
        ln((own + prior) / (own_total + prior_total - own - prior))
        - ln((other + prior) / (other_total + prior_total - other - prior)) as log_odds,
        log_odds / sqrt(1 / (own + prior) + 1 / (other + prior)) as z,
    from uses
    inner join totals on totals.position = uses.position and totals.source is not distinct from uses.source
    where own > 0 and own + other >= $least_articles and own + other < own_total + other_total
)

select
    position,
    source as outlet,
    row_number() over (partition by position, source order by z desc, term) as rank,
    term,
    own as articles,
    other as other_articles,
    log_odds,
    z,
from scored
where z > 0
qualify rank <= $most_terms
order by all;
