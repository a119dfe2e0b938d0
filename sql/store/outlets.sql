-- One row is an outlet's key, in the order of alignment.
select outlet from stored_outlets order by place;
