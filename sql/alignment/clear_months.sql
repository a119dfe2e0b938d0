-- Forgets the alignment of some months.
delete from aligned_months where list_contains($months::date[], month);
delete from proposals where list_contains($months::date[], month);
delete from duplicates where list_contains($months::date[], month);
delete from event_members where list_contains($months::date[], month);
delete from story_parts where list_contains($months::date[], month);
update story_parts set earlier_part_id = null where list_contains($months::date[], date_trunc('month', month - 1)::date);
