-- One row is a contrast, with each pair of panels in their own order.
with panels as (
    select distinct position, panel from outlets
)

select contrasts.*
from contrasts
inner join panels as own using (panel)
inner join panels as other on other.panel = contrasts.other_panel
where own.position < other.position
order by measure, subject, own.position, other.position;
