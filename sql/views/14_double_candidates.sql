-- One row is a judgement that its curator has not taken back.
create or replace view standing_judgements as
select *
from stored_judgements
where
    is_same_event is not null
    and judgement_id in (select max(judgement_id) from stored_judgements group by candidate_id, lower(judged_by));

-- One row is a candidate that some sample gives to two curators. It is open until both have judged it, and disputed
-- from then on if they differ, until someone decides it.
create or replace view double_candidates as
with judged as (
    select candidate_id, list(lower(judged_by)) as judges, count(distinct is_same_event) as answers
    from standing_judgements
    group by candidate_id
)

select
    candidate_id,
    first_id,
    second_id,
    third_id,
    coalesce(judged.judges, []) as judges,
    coalesce(action, 'undo') <> 'undo' as is_decided,
    not is_decided and coalesce(len(judged.judges), 0) < 2 as is_open,
    not is_decided and coalesce(answers, 0) = 2 as is_disputed,
from (select distinct candidate_id, first_id, second_id, third_id from sample_members where is_double)
left join (select candidate_id, action from latest_decisions) using (candidate_id)
left join judged using (candidate_id);

-- One row is a sample's member that nobody has decided and that fits the panels.
create or replace view undecided_members as
with articles as (
    select candidate_id, unnest([1, 2, 3]) as position, unnest(outlets) as outlet from sample_members
)

select sample_members.*, drawn_at
from sample_members
inner join stored_samples using (sample)
where
    candidate_id not in (select candidate_id from stored_decisions)
    and candidate_id not in (select candidate_id from articles anti join outlets using (position, outlet));
