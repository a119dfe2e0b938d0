-- Stores a sample, and the candidates of the table `drawn` as its members.
insert into stored_samples values (
    $sample, $size, $seed, $stratify, $equal, $one_per_event, $double_share, $first_day, $last_day, $min_confidence,
    $status, $paper_picks, $population, $now
);

insert into sample_members by name
select
    $sample as sample,
    drawn.*,
    first_id,
    second_id,
    third_id,
    [first_outlet, second_outlet, third_outlet] as outlets,
    similarity,
    confidence,
    is_wire_copy,
    shared_terms,
from drawn
inner join headlined_candidates using (candidate_id);
