-- One row is one of the study's outlets, in the order of the panels.
select outlet, name, panel from stored_outlets order by place;
