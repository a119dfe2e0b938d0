-- Appends what merging, renaming, parting or undoing makes of some names' leanings.
insert into stored_leanings (note_id, entity, leaning, own_leaning, noted_by, noted_at)
select
    (select coalesce(max(note_id), 0) + 1 from stored_leanings),
    unnest($entities::varchar[]),
    unnest($leanings::varchar[]),
    unnest($own_leanings::varchar[]),
    $by,
    $now;
