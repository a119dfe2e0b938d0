-- The one row counts the candidates of the table `export` by what was decided and how they were made.
select
    count(distinct candidate_id) filter (status = 'approved') as approved,
    count(distinct candidate_id) filter (status = 'rejected') as rejected,
    count(distinct candidate_id) filter (origin = 'mended') as mended,
    count(distinct candidate_id) filter (origin = 'by_hand') as by_hand,
    count(distinct candidate_id) filter (origin not in ('aligned', 'mended', 'by_hand')) as imported,
    count(distinct candidate_id) filter (is_wire_copy) as wire_copy,
from export;
