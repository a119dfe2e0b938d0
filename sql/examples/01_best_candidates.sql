-- One row is one of the ten best candidates that nobody has decided, with each panel's headline.
select rank, round(confidence, 2) as confidence, columns('_title$')
from candidates
where status = 'pending'
order by rank
limit 10;
