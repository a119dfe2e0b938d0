create or replace view triplets as
select
    latest_decisions.candidate_id,
    approved_articles.published_on,
    latest_descriptions.main_event,
    latest_decisions.decided_by as approved_by,
    latest_decisions.decided_at as approved_at,
    latest_decisions.origin,
    latest_decisions.decision_id,
from latest_decisions
inner join approved_articles using (decision_id)
left join latest_descriptions using (candidate_id)
where approved_articles.position = 1;

comment on view triplets is 'One row is an approved candidate.';
comment on column triplets.candidate_id is 'The candidate.';
comment on column triplets.published_on is 'The day of the first panel''s article, as approved.';
comment on column triplets.main_event is 'What the three articles report; null until a curator says.';
comment on column triplets.approved_by is 'The curator.';
comment on column triplets.approved_at is 'When, in UTC.';
comment on column triplets.origin is 'aligned, mended (an article was swapped), by_hand, or the name of an imported corpus.';
comment on column triplets.decision_id is 'The approval.';
