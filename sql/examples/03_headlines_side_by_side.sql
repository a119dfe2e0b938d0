-- One row is an approved triplet, with each panel's headline and the outlets that wrote them.
select
    main_event,
    any_value(title) filter (position = 1) as first_title,
    any_value(title) filter (position = 2) as second_title,
    any_value(title) filter (position = 3) as third_title,
    list(outlet order by position) as outlets,
from triplets
inner join triplet_articles using (candidate_id)
group by candidate_id, triplets.published_on, main_event
order by triplets.published_on, candidate_id;
