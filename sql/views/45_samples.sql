create or replace view samples as
with counts as (
    select sample, count(*) as drawn, count(*) filter (is_double) as doubles from sample_members group by sample
)

select
    sample,
    population,
    drawn,
    doubles,
    size,
    seed,
    stratify,
    equal,
    one_per_event,
    double_share,
    first_day,
    last_day,
    min_confidence,
    status,
    paper_picks,
    drawn_at,
from stored_samples
inner join counts using (sample);

comment on view samples is 'One row is a sample of candidates, with how it was drawn.';
comment on column samples.sample is 'Its name.';
comment on column samples.population is 'How many candidates it was drawn from.';
comment on column samples.drawn is 'How many it has.';
comment on column samples.doubles is 'How many of those go to two curators.';
comment on column samples.size is 'How many were asked for.';
comment on column samples.seed is 'The seed of the draw.';
comment on column samples.stratify is 'What it is stratified by: any of year, month and confidence.';
comment on column samples.equal is 'Each stratum was to give as many as the next, and not in proportion to its size.';
comment on column samples.one_per_event is 'Each event had one candidate in the population: its best.';
comment on column samples.double_share is 'The share that was asked to go to two curators.';
comment on column samples.first_day is 'The population''s first day of publication, if one was given.';
comment on column samples.last_day is 'Its last day of publication, if one was given.';
comment on column samples.min_confidence is 'Its least confidence, if one was given.';
comment on column samples.status is 'The status that its candidates had, if one was asked for.';
comment on column samples.paper_picks is 'It held only what the paper''s method picks.';
comment on column samples.drawn_at is 'When, in UTC.';
