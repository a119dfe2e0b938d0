-- A study remembers its settings, and its outlets stand in panels.

-- The one row is the study's settings.
create table stored_settings (
    min_words integer not null,
    max_words integer not null,
    lead_sentences integer not null,
    window_days integer not null,
    -- The tables of the user's outlets files, as JSON.
    outlet_definitions varchar not null,
    politics_model blob,
    is_demo boolean not null,
);

create temporary macro is_invented(file) as file like '%/app/demo/sample.warc.gz';

insert into stored_settings
with last_alignment as (
    select arg_max(settings, started_at) as settings from stored_runs where command <> 'import'
)

select
    min_words,
    max_words,
    coalesce((settings ->> 'lead_sentences')::integer, 5),
    coalesce((settings ->> 'window_days')::integer, 3),
    '{}',
    null,
    coalesce((select bool_and(is_invented(source_file)) from stored_articles), false),
from word_limits
cross join last_alignment;

drop table word_limits;

-- One row is one of the study's outlets. Its position is that of its panel in a triplet.
create temporary table earlier_outlets as from stored_outlets;
drop table stored_outlets;
create table stored_outlets (
    place integer not null,
    position tinyint not null,
    panel varchar not null,
    outlet varchar not null,
    name varchar not null,
);
insert into stored_outlets select position, position, outlet, outlet, name from earlier_outlets;

alter table stored_articles add column byline varchar;
-- The other columns of an imported row.
alter table stored_articles add column extra map(varchar, varchar);
-- Imported with --replace, so that no other copy takes its place for being fuller.
alter table stored_articles add column is_pinned boolean;

-- Archives are marked and counted outlet by outlet. Null is a whole file, or records of no outlet.
alter table batches add column outlet varchar;
alter table batch_counts add column outlet varchar;

-- Chosen from a listing that was not whole, so a better capture may turn up.
alter table fetches add column is_provisional boolean default false;
-- The days and filters of the run that fetched it.
alter table fetches add column fetched_for varchar;

-- The demo's articles could once share a folder with real ones. They stay, but no longer align.
update stored_articles
set defect = 'invented', defect_evidence = 'an invented article of the demo'
where is_invented(source_file) and not (select is_demo from stored_settings);
