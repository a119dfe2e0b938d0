-- Marks a batch as saved, in place of any earlier reading of it. What was
-- read for other outlets keeps its marks and counts.
create temporary macro is_read_again(outlet, marked) as
outlet is null or marked[1] is null or list_contains(marked, outlet);

delete from batches where batch_key = $batch_key and is_read_again(outlet, $marked::varchar[]);
insert into batches (batch_key, outlet, revision, first_day, last_day)
select
    $batch_key,
    unnest($marked::varchar[]),
    unnest($revisions::varchar[]),
    unnest($first_days::date[]),
    unnest($last_days::date[]);

delete from batch_counts where batch_key = $batch_key and is_read_again(outlet, $marked::varchar[]);
insert into batch_counts (batch_key, outlet, reason, count)
select $batch_key, unnest($outlets::varchar[]), unnest($reasons::varchar[]), unnest($counts::bigint[]);
