-- One row is one of an outlet's or a panel's three usual ways of naming one of the most named people.
with totals as (
    select person, sum(mentions) as total from namings where outlet is not null group by person
    order by total desc, person
    limit $most_people
)

select namings.*
from namings
inner join totals using (person)
qualify row_number() over (partition by panel, outlet, person order by mentions desc, form) <= 3
order by total desc, person, mentions desc, form;
