-- The one row says whether a spelling came from renaming an entity, and whether any description or sheet uses it.
with notes as (
    select note_id, is_withdrawn from stored_spellings where spelling_key(spelling) = spelling_key($spelling)
),

first_note as (
    select min(note_id) as note_id
    from notes
    where note_id > (select coalesce(max(note_id), 0) from notes where is_withdrawn)
),

used as (
    select unnest(mentions).spelling as spelling from latest_descriptions
    union
    select unnest(mentions).entity from stored_sheets
    union
    select unnest([target, speaker]) from stored_spans
    union
    select subject from stored_answers where question <> 'ruling'
)

select
    exists (from stored_spellings semi join first_note using (note_id) where spelling <> entity) as is_from_renaming,
    exists (from used where spelling_key(spelling) = spelling_key($spelling)) as is_used;
