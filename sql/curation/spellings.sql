-- One row is a spelling in force.
select key, spelling, entity from spellings;
