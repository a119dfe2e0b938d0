-- Marks a step as done for the articles in `finished`. The one row tells whether it replaces another method's results.
create or replace temp table redone as
select work_id
from finished_work
where step = '{step}' and work_id in (select {key} from finished where list_contains(steps, '{step}'));

delete from finished_work where step = '{step}' and work_id in (from redone);

insert into finished_work
select distinct {key}, '{step}', '{method}' from finished where list_contains(steps, '{step}');

select count(*) > 0 from redone;
