-- One row is a candidate that anyone has decided, with what was done last.
create or replace view latest_decisions as
select *
from stored_decisions
where decision_id in (select max(decision_id) from stored_decisions group by candidate_id);

-- One row is an article that an approved triplet has taken.
create or replace view taken_articles as
select unnest([first_id, second_id, third_id]) as article_id, candidate_id, decided_by
from latest_decisions
where action = 'approve';

-- One row is an article as it stands in an approved triplet.
create or replace view approved_headlines as
select candidate_id, position, article_id, title, published_on
from latest_decisions
inner join approved_articles using (decision_id);
