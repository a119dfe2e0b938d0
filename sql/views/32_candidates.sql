-- The names in braces stand for the three panels' keys.
create or replace view candidates as
select
    candidate_id,
    published_on,
    nullif(headlined.first_url, '') as {first}_url,
    nullif(headlined.second_url, '') as {second}_url,
    nullif(headlined.third_url, '') as {third}_url,
    headlined.first_title as {first}_title,
    headlined.second_title as {second}_title,
    headlined.third_title as {third}_title,
    similarity,
    confidence,
    is_paper_pick,
    is_wire_copy,
    shared_terms,
    row_number() over (order by tier, confidence desc, candidate_id) as rank,
    status,
    origin,
    headlined.first_outlet as {first}_outlet,
    headlined.second_outlet as {second}_outlet,
    headlined.third_outlet as {third}_outlet,
from headlined_candidates as headlined;

comment on view candidates is 'One row is a triplet that alignment proposes, a curator has decided or a sample holds: an article of each panel.';
comment on column candidates.candidate_id is 'A hash of the three article ids.';
comment on column candidates.published_on is 'The day of the first panel''s article.';
comment on column candidates.{first}_url is 'The address of the first panel''s article; null if an import gave none.';
comment on column candidates.{second}_url is 'The address of the second panel''s article; null if an import gave none.';
comment on column candidates.{third}_url is 'The address of the third panel''s article; null if an import gave none.';
comment on column candidates.{first}_title is 'The first panel''s headline.';
comment on column candidates.{second}_title is 'The second panel''s headline.';
comment on column candidates.{third}_title is 'The third panel''s headline.';
comment on column candidates.similarity is 'The mean of the three pairwise TF-IDF cosines of title and lead; null if never proposed.';
comment on column candidates.confidence is 'The estimated chance that all three report one event; null if never proposed.';
comment on column candidates.is_paper_pick is 'The triplet that the paper''s method picks for the first article.';
comment on column candidates.is_wire_copy is 'Two of the three ran the same agency text.';
comment on column candidates.shared_terms is 'The terms that tie the three together, strongest first.';
comment on column candidates.rank is '1 is the best: by confidence, but wire copy comes after all original reporting with a confidence of 0.5 or more.';
comment on column candidates.status is 'pending, approved, rejected, or retired: one of its articles is in an approved triplet.';
comment on column candidates.origin is 'aligned; or, where alignment never proposed it, mended, by_hand or the name of an imported corpus.';
comment on column candidates.{first}_outlet is 'The outlet of the first panel''s article.';
comment on column candidates.{second}_outlet is 'The outlet of the second panel''s article.';
comment on column candidates.{third}_outlet is 'The outlet of the third panel''s article.';
