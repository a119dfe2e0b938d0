create or replace view judgements as
select
    candidate_id,
    judged_by,
    judged_at,
    if(count(*) over both_curators = 2, is_same_event, null) as is_same_event,
    if(count(*) over both_curators = 2, reason, null) as reason,
from standing_judgements
window both_curators as (partition by candidate_id);

comment on view judgements is 'One row is one of two curators'' blind answers on a candidate of a sample.';
comment on column judgements.candidate_id is 'The candidate.';
comment on column judgements.judged_by is 'The curator.';
comment on column judgements.judged_at is 'When, in UTC.';
comment on column judgements.is_same_event is 'All three articles report one event. It is null until the second curator has answered.';
comment on column judgements.reason is 'Why, if the curator said. It too is null until then.';
