-- One row is a stratum that a sample has drawn from, with what has become of its candidates.
select
    stratum,
    round(sum(weight))::bigint as population,
    count(*) as drawn,
    count(*) filter (outcome = 'approved') as approved,
    count(*) filter (outcome = 'mended') as mended,
    count(*) filter (outcome = 'rejected') as rejected,
    count(*) filter (outcome = 'retired') as retired,
    count(*) filter (outcome = 'disputed') as disputed,
    count(*) filter (outcome = 'pending') as pending,
from sample_candidates
where sample = $sample
group by stratum
order by stratum;
