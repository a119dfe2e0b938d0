-- Makes some spellings name some entities, or withdraws them.
insert into stored_spellings (note_id, spelling, entity, is_withdrawn, noted_by, noted_at)
select
    (select coalesce(max(note_id), 0) + 1 from stored_spellings),
    unnest($spellings::varchar[]),
    unnest($entities::varchar[]),
    $is_withdrawn,
    $by,
    $now;
