-- One row is an approved triplet, with a fingerprint of everything that offsets depend on.
create or replace view editions as
select
    candidate_id,
    decision_id,
    sha256(string_agg(
        concat_ws(chr(10), article_id, sha256(title), text_sha256, sentence_starts::varchar, sentence_ends::varchar),
        chr(10) order by position
    )) as edition,
from latest_decisions
inner join approved_articles using (decision_id)
group by candidate_id, decision_id;

-- One row is a sheet. It is in force if its texts are approved now, and it is neither released nor replaced.
create or replace view sheets as
with last_steps as (
    select distinct on (sheet_id) * from stored_sheet_steps order by step_id desc
)

select
    stored_sheets.* replace (
        -- A name in other capitals is the same person.
        first(opened_by) over (partition by lower(opened_by) order by sheet_number) as opened_by,
        coalesce(lettering, reading_order) as lettering
    ),
    if(action = 'release', taken_by, null) as released_by,
    if(action = 'finish', taken_by, null) as finished_by,
    if(action = 'finish', taken_at, null) as finished_at,
    case
        when action = 'release' then 'released'
        when editions.edition is null then 'approval_undone'
        when editions.edition <> stored_sheets.edition then 'text_changed'
        when kind <> 'annotated'
            and sheet_number < max(sheet_number) over (partition by stored_sheets.edition, kind = 'annotated')
            then 'replaced'
    end as set_aside_because,
    set_aside_because is null as is_in_force,
    is_in_force and kind = 'annotated' as is_annotation,
    is_in_force and kind <> 'annotated' and finished_at is not null as is_gold,
from stored_sheets
left join last_steps using (sheet_id)
left join editions using (candidate_id);

-- One row is a span as it stands on any sheet. Names follow the merging of entities.
create or replace view sheet_spans as
with latest as (
    select *, min(note_id) over (partition by sheet_id, span_key) as span_number
    from stored_spans
    qualify note_id = max(note_id) over (partition by sheet_id, span_key)
)

select
    sheets.*,
    span_key,
    left(sha256(concat_ws(chr(10), sheet_id, span_key)), 16) as span_id,
    span_number,
    position,
    article_id,
    outlet,
    sentence_index,
    start_offset,
    end_offset,
    latest.text,
    bias_type,
    coalesce(targets.entity, target) as target,
    polarity,
    aim,
    intermediary,
    intermediary_sentiment,
    is_quote,
    coalesce(speakers.entity, speaker) as speaker,
    notes,
    latest.target as target_as_written,
    latest.speaker as speaker_as_written,
from latest
inner join sheets using (sheet_id)
inner join approved_articles using (decision_id, position)
left join spellings as targets on targets.key = spelling_key(latest.target)
left join spellings as speakers on speakers.key = spelling_key(latest.speaker)
where not is_removed;

-- One row is an answer as it stands on any sheet.
create or replace view sheet_answers as
with latest as (
    select distinct on (sheet_id, question, position, subject) * from stored_answers order by note_id desc
)

select
    sheets.*, note_id, question, position, article_id, outlet, subject, coalesce(entity, subject) as entity, answer,
from latest
inner join sheets using (sheet_id)
left join approved_articles using (decision_id, position)
left join spellings on spellings.key = spelling_key(subject)
where answer is not null;
