-- Forgets the alignment of some months.
delete from aligned_months where list_contains($months::date[], month);
delete from proposals where list_contains($months::date[], month);
delete from duplicates where list_contains($months::date[], month);
delete from event_members where list_contains($months::date[], month);
