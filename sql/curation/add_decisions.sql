-- Appends the rows of the table `wishes` that are on some lines as decisions, and keeps the approved articles, whose
-- texts and sentences are in the table `texts`.
create or replace temporary table numbered as
select (select coalesce(max(decision_id), 0) from stored_decisions) + row_number() over (order by line) as decision_id, *
from wishes
inner join proposals using (candidate_id)
where line in (select unnest($lines::bigint[]));

insert into stored_decisions by name
select
    decision_id, candidate_id, first_id, second_id, third_id, action, reason, 'aligned' as origin, "by" as decided_by,
    $now as decided_at, similarity, confidence, is_wire_copy, shared_terms,
from numbered;

insert into approved_articles by name
select decision_id, position, outlet, url, title, published_on, texts.*, sha256(texts.text) as text_sha256
from (
    select decision_id, unnest([1, 2, 3]) as position, unnest([first_id, second_id, third_id]) as article_id
    from numbered
    where action = 'approve'
)
inner join filtered_articles using (article_id)
inner join texts using (article_id)
order by decision_id, position;
